import { checkBits, checkChoice, checkObject, refuse, show } from '../../checks.js';
import { keyBytes, keyFormatOf, type SortRequest } from '../../keys.js';
import { checkCreateOptions } from '../../run/runner.js';
import type { SorterOptions } from './types.js';

export type RequestOptions = Omit<SorterOptions, 'maxCount'> & { readonly maxCount?: number };

export const SHARED_OPTIONS = ['keyType', 'order', 'bits', 'rowLength', 'segments', 'profile', 'tuning'];

export function isSegmented({ rowLength, maxSegments }: RequestOptions): boolean {
  return rowLength !== undefined || maxSegments !== undefined;
}

/** Checks a sorter's options, and fills in their defaults. A host array's narrow keys may have a `narrowWidth` of 8. */
export function requestOf(options: RequestOptions, narrowWidth = 16): SortRequest {
  checkObject(options, 'options');
  const {
    maxCount = 1,
    values = 'none',
    order = 'ascending',
    keepKeys = false,
    quickStart = false,
  } = options;
  checkCreateOptions(
    { ...options, maxCount },
    'keyType',
    'values',
    'order',
    'bits',
    'keepKeys',
    'quickStart',
    'rowLength',
    'maxSegments',
  );
  const format = keyFormatOf(options.keyType);
  const width = format.narrow ? narrowWidth : 8 * keyBytes(format.keyType);
  checkChoice(values, 'values', ['none', 'u32', 'indices']);
  checkChoice(order, 'order', ['ascending', 'descending']);
  for (const [name, flag] of Object.entries({ keepKeys, quickStart })) {
    if (typeof flag !== 'boolean') refuse('INVALID_OPTION', `${name} is ${show(flag)}; use true or false`);
  }
  if (keepKeys && values === 'none') {
    refuse(
      'INVALID_OPTION',
      "With keepKeys and no values, a sort would write nothing; add values: 'indices'",
    );
  }
  const [start, end] = checkBits(width, options.bits);
  if (format.keyType[0] !== 'u' && end !== width) {
    refuse(
      'INVALID_OPTION',
      `bits ends at ${end}; end it at ${width} for signed and float keys, or use unsigned keys`,
    );
  }
  const below = format.narrow ? 32 - width : 0;
  return { ...format, maxCount, values, order, keepKeys, bits: [below + start, below + end] };
}
