import { checkBits, checkChoice, checkObject, refuse, show } from '../../checks.js';
import { KEY_TYPES, keyBytes, type SortRequest } from '../../keys.js';
import { checkCreateOptions } from '../../run/runner.js';
import type { SorterOptions } from './types.js';

export type RequestOptions = Omit<SorterOptions, 'maxCount'> & { readonly maxCount?: number };

export const SHARED_OPTIONS = ['order', 'bits', 'rowLength', 'segments', 'profile', 'tuning'];

export function isSegmented({ rowLength, maxSegments }: RequestOptions): boolean {
  return rowLength !== undefined || maxSegments !== undefined;
}

/** Checks a sorter's options, and fills in their defaults. */
export function requestOf(options: RequestOptions): SortRequest {
  checkObject(options, 'options');
  const { keyType, maxCount = 1, values = 'none', order = 'ascending', keepKeys = false } = options;
  checkCreateOptions(
    { ...options, maxCount },
    'keyType',
    'values',
    'order',
    'bits',
    'keepKeys',
    'rowLength',
    'maxSegments',
  );
  const width = 8 * keyBytes(checkChoice(keyType, 'keyType', KEY_TYPES));
  checkChoice(values, 'values', ['none', 'u32', 'indices']);
  checkChoice(order, 'order', ['ascending', 'descending']);
  if (typeof keepKeys !== 'boolean')
    refuse('INVALID_OPTION', `keepKeys is ${show(keepKeys)}; use true or false`);
  if (keepKeys && values === 'none') {
    refuse(
      'INVALID_OPTION',
      "With keepKeys and no values, a sort would write nothing; add values: 'indices'",
    );
  }
  const bits = checkBits(width, options.bits);
  if (keyType[0] !== 'u' && bits[1] !== width) {
    refuse(
      'INVALID_OPTION',
      `bits ends at ${bits[1]}; end it at ${width} for ${keyType} keys, or use unsigned keys`,
    );
  }
  return { keyType, maxCount, values, order, keepKeys, bits };
}
