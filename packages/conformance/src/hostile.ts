import type { KeyArray, KeyType, Tuning } from '@vrdx/core';
import { samplePosition, sampleStride } from '@vrdx/core/internal';
import { type Distribution, fromBits, widthOf } from './keys.js';
import type { Random } from './random.js';
import { wordsOf } from './reference.js';

// Inputs built against the adaptive sort, from knowing which keys it samples.

const underTop = (type: KeyType, sixBits: bigint, rest: bigint): bigint =>
  (sixBits << BigInt(widthOf(type) - 6)) | rest;

/**
 * Even over a 64th of the patterns, where every type is positive and finite, and has room on both sides.
 * With `spread`, one cluster in that range, whose keys differ in so many low bits.
 */
export function middling(type: KeyType, count: number, random: Random, spread = widthOf(type) - 6): KeyArray {
  const centre = underTop(type, 0b010000n, random.bits(widthOf(type) - 6));
  return fromBits(type, count, () => centre ^ random.bits(spread));
}

const outside =
  (sixBits: bigint): Distribution =>
  (type, count, random) =>
    fromBits(type, count, () => underTop(type, sixBits, random.bits(widthOf(type) - 6)));

/** Keys that share one bucket, when the sample is `middling`. */
export const PLACES = {
  'below the sample': outside(0b000100n),
  'above the sample': outside(0b011100n),
  'with the sign bit': outside(0b110000n),
  'equal, inside the sample': (type, count, random) => middling(type, count, random, 0),
  'with every bit set': (type, count) => fromBits(type, count, () => -1n),
} satisfies Record<string, Distribution>;

function sampledPositions(tuning: Tuning, count: number): number[] {
  const length = Math.floor(count / sampleStride(tuning));
  return Array.from({ length }, (_, sample) => samplePosition(sample, tuning));
}

function scatterInto(keys: KeyArray, positions: readonly number[], others: KeyArray): KeyArray {
  const width = keys.BYTES_PER_ELEMENT / 4;
  const [to, from] = [wordsOf(keys), wordsOf(others)];
  for (const [i, position] of positions.entries()) {
    to.set(from.subarray(i * width, (i + 1) * width), position * width);
  }
  return keys;
}

/** The sample sees only `sampled`, and every other key is from `rest`. */
export function sampledApart(tuning: Tuning, sampled: Distribution, rest: Distribution): Distribution {
  return (type, count, random) => {
    const positions = sampledPositions(tuning, count);
    return scatterInto(rest(type, count, random), positions, sampled(type, positions.length, random));
  };
}

/** `middling` keys, and exactly `size` from `hidden` at random places that the sample misses. */
export function hiding(tuning: Tuning, size: number, hidden: Distribution): Distribution {
  return (type, count, random) => {
    const sampled = new Set(sampledPositions(tuning, count));
    if (size > count - sampled.size) throw new Error(`the sample misses fewer than ${size} keys`);
    const positions = new Set<number>();
    while (positions.size < size) {
      const position = random.below(count);
      if (!sampled.has(position)) positions.add(position);
    }
    return scatterInto(middling(type, count, random), [...positions], hidden(type, size, random));
  };
}
