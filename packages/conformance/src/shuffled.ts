import type { KeyType } from '@vrdx/core';
import { isFloat, widthOf } from './keys.js';

/**
 * An input that is too long for the reference: a rising sequence, shuffled. Both are functions of the
 * position, so any part of the input or of the right result can be had in time and memory of its own size.
 */
export interface Shuffled {
  /** Replaces each position in the input by the place of its key in the rising sequence. */
  toPlaces(positions: Uint32Array): Uint32Array;
  /** Whether the keys at two places are equal. */
  ties(a: number, b: number): boolean;
  /** The words of the keys at these places. They go into `words`, which saves a long loop its allocations. */
  keysAt(places: Uint32Array, words?: Uint32Array): Uint32Array;
}

function hash(word: number): number {
  const mixed = Math.imul(word ^ (word >>> 15), 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
}

function permute(positions: Uint32Array, count: number): Uint32Array {
  const bits = Math.max(2, 32 - Math.clz32(count - 1));
  const [mask, half, last] = [-1 >>> (32 - bits), bits >> 1, (count - 1) | 0];
  for (let i = 0; i < positions.length; i++) {
    // Each step permutes the numbers of `bits` bits, so repeating them comes back below `count`.
    let place = positions[i] | 0;
    do {
      place = Math.imul((place + 1) | 0, 0x2c1b3c6d) & mask;
      place = Math.imul(place ^ (place >> half), 0x297a2d39) & mask;
      place ^= place >> half;
    } while (place > last);
    positions[i] = place;
  }
  return positions;
}

function writeKeys(type: KeyType, count: number, places: Uint32Array, words: Uint32Array): Uint32Array {
  const wide = widthOf(type) === 64;
  const shift = wide ? 2 : 1;
  const sign = type.startsWith('u') ? 0 : 1 << 31;
  const floatMask = isFloat(type) ? -1 : 0;
  // The patterns at both ends are NaNs.
  const margin = floatMask & (1 << 23);
  const steps = Math.max(2, ((count - 1) >>> shift) + 1);
  const stride = Math.floor((2 ** 32 - 2 * margin) / steps) | 0;
  const jitter = 0x7fffffff >> Math.clz32(stride);
  for (let i = 0; i < places.length; i++) {
    const place = places[i] | 0;
    const step = place >> shift;
    const high = (margin + Math.imul(step, stride) + ((hash(step) >> 1) & jitter)) ^ sign;
    // Negative floats fall as their patterns rise.
    const flip = (high >> 31) & floatMask;
    words[wide ? 2 * i + 1 : i] = high ^ (flip >>> 1);
    if (wide) words[2 * i] = (((place >> 1) << 31) | (hash(place >> 1) >>> 1)) ^ flip;
  }
  return words;
}

/** `count` is at most 2^31. Each key occurs twice, and with 64 bits two different keys share a high word. */
export function shuffled(type: KeyType, count: number): Shuffled {
  const width = widthOf(type) / 32;
  return {
    toPlaces: (positions) => permute(positions, count),
    ties: (a, b) => a >> 1 === b >> 1,
    keysAt: (places, words = new Uint32Array(places.length * width)) => writeKeys(type, count, places, words),
  };
}

/** Fills `numbers` with `first`, `first + step` and so on. */
export function countInto(numbers: Uint32Array, first: number, step = 1): Uint32Array {
  for (let i = 0, next = first | 0; i < numbers.length; i++, next = (next + step) | 0) numbers[i] = next;
  return numbers;
}
