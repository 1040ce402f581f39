import type { Random } from './random.js';

/** The lengths of segments, about `size`: the most keys that a piece holds. */
export type Layout = (size: number, random: Random) => number[];

const times = (count: number, length: () => number): number[] =>
  Array.from({ length: Math.ceil(count) }, length);

function shuffled(lengths: number[], random: Random): number[] {
  return lengths
    .map((length) => [random.word(), length])
    .sort(([a], [b]) => a - b)
    .map(([, length]) => length);
}

export const LAYOUTS: Readonly<Record<string, Layout>> = {
  none: () => [],
  'all empty': () => [0, 0, 0],
  one: (size) => [3 * size + 1],
  'single keys': (size) => times(4.5 * size, () => 1),
  tiny: (size, random) => times(size, () => random.below(12)),
  'up to two words of heads': (size, random) => times(size / 4, () => random.below(66)),
  'mostly empty': (size, random) => times(8 * size, () => (random.below(200) ? 0 : random.below(size))),
  'log-normal': (size, random) => times(30, () => Math.floor((size / 3) * Math.exp(random.normal()))),
  'power law': (size, random) => times(size, () => Math.min(Math.floor(1 / random.fraction()), 5 * size)),
  'one huge among tiny ones': (size, random) =>
    shuffled([9 * size, ...times(size, () => random.below(4))], random),
  'many tiny beside one that is not': (size) => [...times(size - 70, () => 1), 70, ...times(size, () => 1)],
  'around every size class': (size, random) =>
    shuffled(
      [32, 64, size >> 1, size, 2 * size].flatMap((each) => [each - 1, each, each + 1]),
      random,
    ),
  // The most pieces, and the most long segments, that so many keys can have.
  'just over half a piece': (size) => times(17, () => (size >> 1) + 1),
  'full pieces and single keys': (size) => times(9, () => size).flatMap((length) => [length, 1]),
  'just too long for a piece': (size) => times(9, () => size + 1),
};

/** Mostly with some keys before the first segment and after the last. */
export function offsetsOf(
  lengths: readonly number[],
  random: Random,
): { segments: Uint32Array; count: number } {
  const gap = () => (random.below(3) ? random.below(200) : 0);
  const segments = new Uint32Array(lengths.length + 1).fill(gap());
  for (const [i, length] of lengths.entries()) segments[i + 1] = segments[i] + length;
  return { segments, count: segments[lengths.length] + gap() };
}
