import { keyBytes, type SortRequest } from '@vrdx/core/internal';
import { invertNegatives, moveNaNsLast } from './floats.js';
import {
  countDigits,
  DIGIT_BITS,
  DIGITS_PER_WORD,
  type Items,
  RADIX,
  scanCounts,
  scatter32,
  scatter64,
} from './passes.js';

/** Stable passes from the least significant digit up. The result ends in `items`. */
function sortIntegers(items: Items, scratch: Items, stride: number, request: SortRequest): void {
  const count = items.words.length / stride;
  const counts = new Uint32Array(DIGITS_PER_WORD * RADIX);
  const scatter = stride === 1 ? scatter32 : scatter64;
  let [from, to] = [items, scratch];

  for (let word = 0; word < stride; word++) {
    const start = Math.max(request.bits[0] - 32 * word, 0);
    const end = Math.min(request.bits[1] - 32 * word, 32);
    if (start >= end) continue;
    const signBit = word === stride - 1 && request.keyType[0] !== 'u' ? 1 << 31 : 0;
    const flip = request.order === 'descending' ? ~signBit : signBit;
    countDigits(from.words, stride, word, start, (-1 >>> (32 - (end - start))) | 0, counts);

    for (let digit = 0, shift = start; shift < end; digit++, shift += DIGIT_BITS) {
      const mask = (1 << Math.min(DIGIT_BITS, end - shift)) - 1;
      const starts = counts.subarray(digit * RADIX, (digit + 1) * RADIX);
      const sharedByAll = starts[(from.words[word] >>> shift) & mask] === count;
      if (sharedByAll) continue;
      scanCounts(starts, mask, (flip >>> shift) & mask);
      scatter(from, to, starts, shift, mask, word);
      [from, to] = [to, from];
    }
  }
  if (from === items) return;
  items.words.set(from.words);
  items.values.set(from.values);
}

/** Sorts `items` in place, with `scratch` of the same size. */
export function radixSort(items: Items, scratch: Items, request: SortRequest): void {
  const stride = keyBytes(request.keyType) / 4;
  const float = request.keyType[0] === 'f';
  const count = float ? moveNaNsLast(items, scratch, stride) : items.words.length / stride;
  if (count < 2) return;
  const first = ({ words, values }: Items): Items => ({
    words: words.subarray(0, count * stride),
    values: values.subarray(0, count),
  });
  const numbers = first(items);
  if (float) invertNegatives(numbers.words, stride);
  sortIntegers(numbers, first(scratch), stride, request);
  if (float) invertNegatives(numbers.words, stride);
}
