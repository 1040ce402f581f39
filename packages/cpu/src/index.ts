import {
  type AnyKeyArray,
  type ArgsortOptions,
  type SortOptions,
  type TopKOptions,
  type TopKResult,
  VrdxError,
} from '@vrdx/core';
import {
  checkHostArrays,
  checkTopK,
  divisionOf,
  isNarrow,
  keyBytes,
  narrowInto,
  topKResult,
} from '@vrdx/core/internal';
import { allocate, wordsOf } from './memory.js';
import { radixSort } from './radix.js';
import { sortDivided } from './segments.js';

export type {
  AnyKeyArray,
  ArgsortOptions,
  KeyArray,
  NarrowKeyArray,
  Order,
  SortOptions,
  TopKOptions,
  TopKResult,
  ValueArray,
  VrdxErrorCode,
} from '@vrdx/core';
export { VrdxError };

/** Sorts `keys`, and `options.values` with them, stably and in place. It runs on the calling thread. */
export async function sort(keys: AnyKeyArray, options: SortOptions = {}): Promise<void> {
  const request = checkHostArrays(keys, options);
  const items = {
    words: wordsOf(keys, request),
    values: options.values ? wordsOf(options.values, request) : new Int32Array(),
  };
  const division = divisionOf(keys.length, options);
  if (division) sortDivided(items, request, division);
  else radixSort(items, allocate(items.words.length, items.values.length), request);
  if (isNarrow(keys)) narrowInto(keys, items.words, request);
}

/** The positions of the keys in their stable sorted order. `keys` stays unchanged. */
export async function argsort(
  keys: AnyKeyArray,
  options: ArgsortOptions = {},
): Promise<Uint32Array<ArrayBuffer>> {
  const request = checkHostArrays(keys, options, 'argsort');
  const division = divisionOf(keys.length, options);
  const words = wordsOf(keys, request);
  const items = allocate(words.length, keys.length);
  items.words.set(words);
  const period = options.rowLength ?? keys.length;
  for (let start = 0; start < keys.length; start += period) {
    for (let i = 0; i < period; i++) items.values[start + i] = i;
  }
  if (division) sortDivided(items, request, division);
  else radixSort(items, allocate(words.length, keys.length), request);
  return new Uint32Array(items.values.buffer);
}

/** The first `k` of the stable sort of each row, by default the largest. It takes as long as `argsort`. */
export async function topK<Keys extends AnyKeyArray>(
  keys: Keys,
  options: TopKOptions,
): Promise<TopKResult<Keys>> {
  const request = checkTopK(keys, options);
  const { k, rowLength, order } = request;
  const [words, stride] = [wordsOf(keys, request), keyBytes(request.keyType) / 4];
  const length = rowLength ?? keys.length;
  const taken = k && (keys.length / length) * k;
  const result = allocate(taken * stride, taken);
  const sorted = taken ? await argsort(keys, { keyType: options.keyType, order, rowLength }) : [];
  for (let i = 0; i < taken; i++) {
    const start = Math.floor(i / k) * length;
    const index = sorted[start + (i % k)];
    result.values[i] = index;
    for (let word = 0; word < stride; word++)
      result.words[i * stride + word] = words[(start + index) * stride + word];
  }
  return topKResult(keys, request, result.words.buffer, result.values.buffer);
}
