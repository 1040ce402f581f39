// Workloads of 16-bit keys are made from 32-bit ones, and lie two to a word, as in a GPU buffer.
import type { KeyArray, KeyType, NarrowKeyType } from '@vrdx/core';
import { KEY_TYPES, keyBytes, keyFormatOf, widen } from '@vrdx/core/internal';

export type AnyKeyType = KeyType | NarrowKeyType;

export const ALL_KEY_TYPES: readonly AnyKeyType[] = [...KEY_TYPES, 'u16', 'i16', 'f16', 'bf16'];

export function bytesOfKey(type: AnyKeyType): number {
  const { keyType, narrow } = keyFormatOf(type);
  return narrow ? 2 : keyBytes(keyType);
}

export const wordsOfKeys = (type: AnyKeyType, count: number): number =>
  Math.ceil((count * bytesOfKey(type)) / 4);

/** The f16 next to an f32 that is no NaN, towards zero. */
function halfOf(bits: number): number {
  const size = bits & 0x7fffffff;
  const exponent = (size >>> 23) - 127;
  const subnormal = exponent < -24 ? 0 : ((size & 0x7fffff) | 0x800000) >>> (-1 - exponent);
  const half = exponent < -14 ? subnormal : Math.min(0x7c00, (size - ((127 - 15) << 23)) >>> 13);
  return ((bits >>> 16) & 0x8000) | half;
}

/** An odd count ends in a key that sorts last, so that checks can take whole words. */
export function narrowed(type: AnyKeyType, keys: KeyArray): Int32Array {
  const wide = new Int32Array(keys.buffer, keys.byteOffset, keys.length);
  const halves = new Uint16Array(2 * wordsOfKeys(type, wide.length));
  halves.fill(type === 'u16' ? 0xffff : 0x7fff, wide.length);
  for (let i = 0; i < wide.length; i++) halves[i] = type === 'f16' ? halfOf(wide[i]) : wide[i] >>> 16;
  return new Int32Array(halves.buffer);
}

/** Keys of 32 or 64 bits that have the order of these, and are equal where these are. */
export function widened(type: AnyKeyType, words: Int32Array): { keyType: KeyType; keys: Int32Array } {
  const { keyType, narrow } = keyFormatOf(type);
  if (!narrow) return { keyType, keys: words };
  const halves = new Uint16Array(words.buffer, words.byteOffset, 2 * words.length);
  const keys = new Int32Array(widen(halves, { isF16: type === 'f16' }).buffer);
  return { keyType, keys };
}
