// Host arrays of 8-bit and 16-bit keys are sorted as 32-bit keys, with their bits on top.
import type { AnyKeyArray, NarrowKeyArray } from '../../keys.js';
import { allocate } from '../sort/host/memory.js';

/** f16 keys also stay in the low half, as in lib/narrow: a NaN's top half has to be that of an f32. */
export interface HostFormat {
  readonly isF16: boolean;
}

export const isNarrow = (keys: AnyKeyArray): keys is NarrowKeyArray => keys.BYTES_PER_ELEMENT < 4;

function bitsOf({ buffer, byteOffset, length, BYTES_PER_ELEMENT }: NarrowKeyArray) {
  return BYTES_PER_ELEMENT === 1
    ? new Uint8Array(buffer, byteOffset, length)
    : new Uint16Array(buffer, byteOffset, length);
}

export function widen(keys: NarrowKeyArray, { isF16 }: HostFormat): Uint32Array<ArrayBuffer> {
  const [bits, words, shift] = [bitsOf(keys), allocate(keys.length), 32 - 8 * keys.BYTES_PER_ELEMENT];
  for (let i = 0; i < words.length; i++) {
    const key = bits[i];
    words[i] = isF16 ? (((key & 0x7fff) > 0x7c00 ? 0x7fc0 : key) << 16) | key : key << shift;
  }
  return words;
}

export function narrowInto(keys: NarrowKeyArray, words: ArrayLike<number>, { isF16 }: HostFormat): void {
  const [bits, shift] = [bitsOf(keys), isF16 ? 0 : 32 - 8 * keys.BYTES_PER_ELEMENT];
  for (let i = 0; i < words.length; i++) bits[i] = words[i] >>> shift;
}
