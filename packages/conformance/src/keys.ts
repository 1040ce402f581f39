import type { KeyArray, KeyType } from '@vrdx/core';
import type { Random } from './random.js';

export const ARRAYS = {
  u32: Uint32Array,
  i32: Int32Array,
  f32: Float32Array,
  u64: BigUint64Array,
  i64: BigInt64Array,
  f64: Float64Array,
} as const;

export const widthOf = (type: KeyType): number => ARRAYS[type].BYTES_PER_ELEMENT * 8;
export const isFloat = (type: KeyType): boolean => type.startsWith('f');

export type Distribution = (type: KeyType, count: number, random: Random) => KeyArray;

/** Keys with these bit patterns, cut to the type's width. */
export function fromBits(type: KeyType, count: number, pattern: (index: number) => bigint): KeyArray {
  const keys = new ARRAYS[type](count);
  if (widthOf(type) === 64) {
    const view = new BigUint64Array(keys.buffer);
    for (let i = 0; i < count; i++) view[i] = pattern(i);
  } else {
    const view = new Uint32Array(keys.buffer);
    for (let i = 0; i < count; i++) view[i] = Number(pattern(i) & 0xffffffffn);
  }
  return keys;
}

/** Keys with these values, which integer types round down and wrap. */
export function fromNumbers(type: KeyType, count: number, value: (index: number) => number): KeyArray {
  if (!isFloat(type)) return fromBits(type, count, (i) => BigInt(Math.floor(value(i))));
  const keys = type === 'f32' ? new Float32Array(count) : new Float64Array(count);
  for (let i = 0; i < count; i++) keys[i] = value(i);
  return keys;
}

/**
 * The patterns at which orders turn, with either sign bit: the ends of the integer ranges, and for floats the
 * zeros, subnormals, largest finite values, infinities, and quiet and signalling NaNs.
 */
export function edgePatterns(type: KeyType): bigint[] {
  const wide = widthOf(type) === 64;
  const sign = wide ? 1n << 63n : 1n << 31n;
  const smallestNormal = wide ? 1n << 52n : 1n << 23n;
  const infinity = sign - smallestNormal;
  const quietNan = infinity + smallestNormal / 2n;
  const magnitudes = [0n, 1n, smallestNormal - 1n, smallestNormal, infinity - 1n, infinity];
  magnitudes.push(infinity + 1n, quietNan, quietNan + 0x1234n, sign - 2n, sign - 1n);
  if (wide) magnitudes.push(0x7fffffffn, 0x80000000n, 0xffffffffn, 1n << 32n, infinity + (1n << 32n));
  return magnitudes.flatMap((magnitude) => [magnitude, magnitude | sign]);
}

/** A random pattern that stays a finite float whatever its low 20 bits become. */
export function ordinaryPattern(type: KeyType, random: Random): bigint {
  const width = widthOf(type);
  return random.bits(width) & ~(1n << BigInt(width - 3));
}

/** Keys that differ only in the bits from `start` up to `end`. */
export function varying(start: number, end: number): Distribution {
  return (type, count, random) => {
    const mask = (1n << BigInt(end)) - (1n << BigInt(start));
    const shared = ordinaryPattern(type, random) & ~mask;
    return fromBits(type, count, () => shared | (random.bits(widthOf(type)) & mask));
  };
}

export function distinct(kinds: number): Distribution {
  return (type, count, random) => {
    const patterns = Array.from({ length: kinds }, () => random.bits(widthOf(type)));
    return fromBits(type, count, () => random.pick(patterns));
  };
}

/** Keys in `clusters` groups, inside each of which only the low `spread` bits differ. */
export function clustered(clusters: number, spread: number): Distribution {
  return (type, count, random) => {
    const centres = Array.from({ length: Math.ceil(clusters) }, () => ordinaryPattern(type, random));
    return fromBits(type, count, () => random.pick(centres) ^ random.bits(spread));
  };
}

/** Puts a pattern in place of the key at each position. */
export function overwrite(keys: KeyArray, positions: Iterable<number>, pattern: () => bigint): KeyArray {
  const view = new DataView(keys.buffer, keys.byteOffset, keys.byteLength);
  for (const position of positions) {
    if (keys.BYTES_PER_ELEMENT === 8) view.setBigUint64(position * 8, pattern(), true);
    else view.setUint32(position * 4, Number(pattern() & 0xffffffffn), true);
  }
  return keys;
}

/** `base` with a few keys, at random places, replaced by edge patterns. */
export function withOutliers(base: Distribution, outliers = 12): Distribution {
  return (type, count, random) => {
    const edges = edgePatterns(type);
    const positions = Array.from({ length: Math.min(outliers, count >> 1) }, () => random.below(count));
    return overwrite(base(type, count, random), positions, () => random.pick(edges));
  };
}

export const uniform: Distribution = (type, count, random) =>
  new ARRAYS[type](random.words((count * widthOf(type)) / 32).buffer as ArrayBuffer);

export const edges: Distribution = (type, count, random) => {
  const patterns = edgePatterns(type);
  return fromBits(type, count, () => random.pick(patterns));
};

export const normal: Distribution = (type, count, random) => {
  const scale = isFloat(type) ? 1 : 2 ** (widthOf(type) - 6);
  return fromNumbers(type, count, () => random.normal() * scale);
};

/** Uniform keys with ties and edge patterns among them: the input for cases whose subject is not the data. */
export const mixed: Distribution = (type, count, random) => {
  const repeated = [...edgePatterns(type), random.bits(64), random.bits(64)];
  return fromBits(type, count, () => (random.below(4) ? random.bits(widthOf(type)) : random.pick(repeated)));
};

export const DISTRIBUTIONS: Readonly<Record<string, Distribution>> = {
  uniform,
  normal,
  mixed,
  'edge patterns': edges,
  'log-normal': (type, count, random) => fromNumbers(type, count, () => 1000 * Math.exp(random.normal())),
  'all equal': distinct(1),
  '2 distinct': distinct(2),
  '17 distinct': distinct(17),
  '1000 distinct': distinct(1000),
  'low entropy': (type, count, random) =>
    fromBits(type, count, () => random.bits(64) & random.bits(64) & random.bits(64) & random.bits(64)),
  sorted: (type, count, random) => uniform(type, count, random).sort(),
  reversed: (type, count, random) => uniform(type, count, random).sort().reverse(),
  'small integers of both signs': (type, count, random) =>
    fromNumbers(type, count, () => random.below(600) - 300),
  timestamps: (type, count, random) => fromNumbers(type, count, () => 1.7e12 + random.below(86_400_000)),
  'one cluster with outliers': withOutliers(clustered(1, 10)),
  'tight clusters': (type, count, random) => clustered(count / 24, 6)(type, count, random),
};
