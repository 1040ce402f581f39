// Narrow keys as bit patterns, and the numbers that they stand for, which the reference then compares.
import type { NarrowKeyType } from '@vrdx/core';
import type { Random } from './random.js';
import type { Ordering } from './reference.js';

export type NarrowType = NarrowKeyType | 'u8' | 'i8';

export const narrowWidth = (type: NarrowType): number => (type.endsWith('8') ? 8 : 16);

function numberOf(type: NarrowType, pattern: number): number {
  const half = 2 ** (narrowWidth(type) - 1);
  if (type.startsWith('u')) return pattern;
  if (type.startsWith('i')) return pattern < half ? pattern : pattern - 2 * half;
  const [steps, bias] = type === 'f16' ? [1024, 15] : [128, 127];
  const sign = pattern < half ? 1 : -1;
  const [exponent, fraction] = [Math.floor((pattern % half) / steps), (pattern % steps) / steps];
  if (exponent > 2 * bias) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent ? 1 + fraction : 2 * fraction) * 2 ** (exponent - bias);
}

/** What the keys are worth with all but their `bits` cleared. A NaN stays one. */
export function numbersOf(type: NarrowType, patterns: Uint16Array, bits?: Ordering['bits']): Float64Array {
  const [start, end] = bits ?? [0, narrowWidth(type)];
  return Float64Array.from(patterns, (pattern) =>
    Number.isNaN(numberOf(type, pattern))
      ? Number.NaN
      : numberOf(type, (pattern % 2 ** end) - (pattern % 2 ** start)),
  );
}

/** The zeros, the ends of the integers, and the patterns around the infinity of each float type. */
const EDGES = [0, 1, 0x7f, 0xff, 0x7bff, 0x7c00, 0x7c01, 0x7e00, 0x7f7f, 0x7f80, 0x7f81, 0x7fc0, 0x7fff];

const edge = (random: Random): number => random.pick(EDGES) + random.pick([0, 0x8000]);

/** Each gives the pattern at a position. They leave different digits to sort by, in runs of different lengths. */
export const PATTERNS = {
  mixed: (random: Random) => (random.below(4) ? random.word() : edge(random)),
  edges: edge,
  'all equal': () => 0x3c00,
  'low byte': (random: Random) => 0x4100 + random.below(256),
  'high byte': (random: Random) => 256 * random.below(0x7c),
};

export function patternsOf(type: NarrowType, count: number, random: Random, next = PATTERNS.mixed) {
  return Uint16Array.from({ length: count }, () => next(random) % 2 ** narrowWidth(type));
}

export const pickAll = (patterns: Uint16Array, positions: Uint32Array): Uint16Array =>
  Uint16Array.from(positions, (position) => patterns[position]);
