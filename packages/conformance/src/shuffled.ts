import type { KeyType } from '@vrdx/core';
import { isFloat, widthOf } from './keys.js';

/**
 * An input that is too long for the reference: a rising sequence, shuffled. Both are functions of the
 * position, so any part of the input or of the right result can be had in time and memory of its own size.
 */
export interface Shuffled {
  /** Where the input's key at `position` stands in the rising sequence. */
  placeOf(position: number): number;
  /** Whether the keys at two places are equal. */
  ties(a: number, b: number): boolean;
  /** The words of `length` keys, the ith of which is from `place(i)`. */
  words(length: number, place: (index: number) => number): Uint32Array;
}

function hash(word: number): number {
  const mixed = Math.imul(word ^ (word >>> 15), 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
}

/** `count` is at most 2^31. Each key occurs twice, and with 64 bits two different keys share a high word. */
export function shuffled(type: KeyType, count: number): Shuffled {
  const bits = Math.max(2, 32 - Math.clz32(count - 1));
  const [mask, half] = [(2 ** bits - 1) | 0, bits >> 1];
  const [wide, float, signed] = [widthOf(type) === 64, isFloat(type), !type.startsWith('u')];
  const shift = wide ? 2 : 1;
  // The patterns at both ends are NaNs.
  const margin = float ? 2 ** 23 : 0;
  const stride = Math.floor((2 ** 32 - 2 * margin) / (((count - 1) >>> shift) + 1));
  return {
    placeOf(position) {
      // Each step permutes the numbers of `bits` bits, so repeating them comes back below `count`.
      let place = position;
      do {
        place = Math.imul(place + 1, 0x2c1b3c6d) & mask;
        place = Math.imul(place ^ (place >>> half), 0x297a2d39) & mask;
        place ^= place >>> half;
      } while (place >= count);
      return place;
    },
    ties: (a, b) => a >> 1 === b >> 1,
    words(length, placeAt) {
      const words = new Uint32Array(wide ? 2 * length : length);
      for (let i = 0; i < length; i++) {
        const place = placeAt(i);
        const step = place >> shift;
        const rising = (margin + (step + (hash(step) >>> 16) / 2 ** 16) * stride) | 0;
        const high = signed ? rising ^ (1 << 31) : rising;
        // Negative floats fall as their patterns rise.
        const flip = float ? high >> 31 : 0;
        words[wide ? 2 * i + 1 : i] = high ^ (flip >>> 1);
        if (wide) words[2 * i] = (((place >> 1) << 31) | (hash(place >> 1) >>> 1)) ^ flip;
      }
      return words;
    },
  };
}
