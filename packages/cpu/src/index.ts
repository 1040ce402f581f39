import { type ArgsortOptions, type KeyArray, type SortOptions, VrdxError } from '@vrdx/core';
import { checkHostArrays } from '@vrdx/core/internal';
import type { Items } from './passes.js';
import { radixSort } from './radix.js';

export type { ArgsortOptions, KeyArray, Order, SortOptions, ValueArray, VrdxErrorCode } from '@vrdx/core';
export { VrdxError };

function wordsOf(array: KeyArray): Int32Array {
  // Positions are counted in 32 bits, and a typed array of Node 20 holds at most 2^32 words.
  const limit = array.BYTES_PER_ELEMENT === 4 ? 2 ** 32 - 1 : 2 ** 31;
  if (array.length > limit) {
    throw new VrdxError(
      'COUNT_TOO_LARGE',
      `There are ${array.length} keys; sort at most ${limit} at a time.`,
    );
  }
  return new Int32Array(array.buffer, array.byteOffset, array.byteLength / 4);
}

/** All memory is taken before the first key moves, so that a failure leaves the caller's arrays unchanged. */
function allocate(words: number, values: number): Items & { values: Int32Array<ArrayBuffer> } {
  try {
    return { words: new Int32Array(words), values: new Int32Array(values) };
  } catch (cause) {
    const message = `The host has no room for ${(words + values) * 4} more bytes; sort fewer keys at a time.`;
    throw new VrdxError('OUT_OF_MEMORY', message, { cause });
  }
}

/** Sorts `keys`, and `options.values` with them, stably and in place. It runs on the calling thread. */
export async function sort(keys: KeyArray, options: SortOptions = {}): Promise<void> {
  const request = checkHostArrays(keys, options);
  const items = { words: wordsOf(keys), values: options.values ? wordsOf(options.values) : new Int32Array() };
  radixSort(items, allocate(items.words.length, items.values.length), request);
}

/** The positions of the keys in their stable sorted order. `keys` stays unchanged. */
export async function argsort(
  keys: KeyArray,
  options: ArgsortOptions = {},
): Promise<Uint32Array<ArrayBuffer>> {
  const request = checkHostArrays(keys, options, 'argsort');
  const words = wordsOf(keys);
  const items = allocate(words.length, keys.length);
  items.words.set(words);
  for (let i = 0; i < items.values.length; i++) items.values[i] = i;
  radixSort(items, allocate(words.length, keys.length), request);
  return new Uint32Array(items.values.buffer);
}
