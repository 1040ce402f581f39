import { checkChoice, checkObject, refuse, show } from '../../checks.js';
import { KEY_TYPES, keyBytes, type SortRequest } from '../../keys.js';
import { checkCreateOptions } from '../../run/runner.js';
import type { SorterOptions } from './types.js';

export type RequestOptions = Omit<SorterOptions, 'maxCount'> & { readonly maxCount?: number };

export const SHARED_OPTIONS = ['order', 'bits', 'profile', 'tuning'];

/** Checks a sorter's options, and fills in their defaults. */
export function requestOf(options: RequestOptions): SortRequest {
  checkObject(options, 'options');
  const { keyType, maxCount = 1, values = 'none', order = 'ascending', bits, keepKeys = false } = options;
  checkCreateOptions({ ...options, maxCount }, 'keyType', 'values', 'order', 'bits', 'keepKeys');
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
  const request = { keyType, maxCount, values, order, keepKeys };
  if (bits === undefined) return { ...request, bits: [0, width] };

  const pair = Array.isArray(bits) && bits.length === 2;
  if (!pair || !bits.every(Number.isInteger) || !(bits[0] >= 0 && bits[0] < bits[1] && bits[1] <= width)) {
    refuse(
      'INVALID_OPTION',
      `bits is ${pair ? `[${bits.map(show).join(', ')}]` : show(bits)}; use [start, end] with 0 <= start < end <= ${width}`,
    );
  }
  if (keyType[0] !== 'u' && bits[1] !== width) {
    refuse(
      'INVALID_OPTION',
      `bits ends at ${bits[1]}; end it at ${width} for ${keyType} keys, or use unsigned keys`,
    );
  }
  return { ...request, bits: [bits[0], bits[1]] };
}
