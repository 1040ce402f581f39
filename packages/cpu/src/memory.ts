import { type AnyKeyArray, VrdxError } from '@vrdx/core';
import { type HostFormat, isNarrow, widen } from '@vrdx/core/internal';
import type { Items } from './passes.js';

/** A view of the array, or a widened copy of narrow keys. */
export function wordsOf(array: AnyKeyArray, format: HostFormat): Int32Array {
  // Positions are counted in 32 bits, and a typed array of Node 20 holds at most 2^32 words.
  const limit = array.BYTES_PER_ELEMENT <= 4 ? 2 ** 32 - 1 : 2 ** 31;
  if (array.length > limit) {
    throw new VrdxError(
      'COUNT_TOO_LARGE',
      `There are ${array.length} keys; sort at most ${limit} at a time.`,
    );
  }
  if (isNarrow(array)) return new Int32Array(widen(array, format).buffer);
  return new Int32Array(array.buffer, array.byteOffset, array.byteLength / 4);
}

/** All memory is taken before the first key moves, so that a failure leaves the caller's arrays unchanged. */
export function allocate(words: number, values: number): Record<keyof Items, Int32Array<ArrayBuffer>> {
  try {
    return { words: new Int32Array(words), values: new Int32Array(values) };
  } catch (cause) {
    const message = `The host has no room for ${(words + values) * 4} more bytes; sort fewer keys at a time.`;
    throw new VrdxError('OUT_OF_MEMORY', message, { cause });
  }
}
