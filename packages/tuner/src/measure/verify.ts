import { keyBytes } from '@vrdx/core/internal';
import { type AnyKeyType, widened } from './key-types.js';
import { scramble } from './random.js';

// Output is right when it is ordered, ties have rising input positions, and it holds the input's items.
// All three are checked in sequential passes over 32-bit words, with no reference sort.

/** Keys as words, low word first, and each key's position in the input where the sort has values. */
export interface Items {
  readonly keys: Int32Array;
  readonly values?: Int32Array;
}

/**
 * A sum of the items' hashes, so their order does not matter and the sums of parts add up, modulo 2^32.
 * Different contents agree by a chance of 2^-32.
 */
export function fingerprint(type: AnyKeyType, { keys: words, values }: Items): number {
  const { keyType, keys } = widened(type, words);
  const wide = keyBytes(keyType) === 8;
  const count = wide ? keys.length / 2 : keys.length;
  let sum = 0;
  for (let i = 0; i < count; i++) {
    let hash = wide ? scramble(keys[2 * i] + 1) ^ keys[2 * i + 1] : keys[i];
    if (values) hash = scramble(hash + 1) ^ values[i];
    sum = (sum + scramble(hash + 1)) | 0;
  }
  return sum;
}

/** Describes the first place where ascending order or stability breaks, in items that start at `first`. */
export function orderProblem(
  type: AnyKeyType,
  { keys: words, values }: Items,
  first = 0,
): string | undefined {
  const { keyType, keys } = widened(type, words);
  const wide = keyBytes(keyType) === 8;
  const count = wide ? keys.length / 2 : keys.length;
  const sign = keyType[0] === 'u' ? 1 << 31 : 0;
  const float = keyType[0] === 'f' ? -1 : 0;
  const infinity = wide ? 0x7ff00000 : 0x7f800000;
  let lastHigh = 0;
  let lastLow = 0;
  for (let i = 0; i < count; i++) {
    // Both words are mapped so that signed comparison gives the keys' order.
    const top = wide ? keys[2 * i + 1] : keys[i];
    const negative = (top >> 31) & float;
    // All NaNs tie, above every number.
    const nan = float && ((top & 0x7fffffff) | (wide && keys[2 * i] ? 1 : 0)) > infinity;
    const high = nan ? 0x7fffffff : top ^ sign ^ (negative >>> 1);
    const low = wide && !nan ? keys[2 * i] ^ negative ^ (1 << 31) : 0;
    if (high <= lastHigh && i > 0) {
      if (high < lastHigh || low < lastLow) return `keys ${first + i - 1} and ${first + i} are out of order`;
      if (values && low === lastLow && values[i] <= values[i - 1]) {
        return `the equal keys ${first + i - 1} and ${first + i} are not in their input order`;
      }
    }
    lastHigh = high;
    lastLow = low;
  }
}

export const CHANGED_ITEMS = 'items were lost, doubled or changed';

function sameWords(a: Int32Array, b: Int32Array): boolean {
  const whole = a.length - (a.length % 4);
  let difference = 0;
  // Unrolled, because this loop is most of the host's time in a search.
  for (let i = 0; i < whole; i += 4) {
    difference |= (a[i] ^ b[i]) | (a[i + 1] ^ b[i + 1]) | (a[i + 2] ^ b[i + 2]) | (a[i + 3] ^ b[i + 3]);
  }
  for (let i = whole; i < a.length; i++) difference |= a[i] ^ b[i];
  return difference === 0;
}

export function sameItems(a: Items, b: Items): boolean {
  return sameWords(a.keys, b.keys) && (!a.values || !b.values || sameWords(a.values, b.values));
}
