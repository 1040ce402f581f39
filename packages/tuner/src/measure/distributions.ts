import { type KeyArray, type KeyType, VrdxError } from '@vrdx/core';
import { KEY_ARRAYS, keyBytes, keyFormatOf } from '@vrdx/core/internal';
import { type AnyKeyType, narrowed } from './key-types.js';
import { normalQuantiles, QUANTILE_BITS, randomWord, scramble } from './random.js';
import { DEPTHS, morton, type Shape, tileAndDepth, zipf } from './skewed.js';

/** These are built to defeat a sort that takes samples, or that splits keys by their values. */
const HOSTILE = ['fool-sampling', 'overflow', 'clustered', 'half-equal', 'two-values', 'low-bits'] as const;

export const DISTRIBUTIONS = [
  'uniform',
  'normal',
  'log-normal',
  'scene',
  'outliers',
  'culled',
  'morton',
  'zipf',
  'tile-depth',
  'few-distinct',
  'low-entropy',
  'sorted',
  'reversed',
  'all-equal',
  'small-integers',
  'timestamps',
  ...HOSTILE,
] as const;

export type Distribution = (typeof DISTRIBUTIONS)[number];

export const ADVERSARIAL: readonly Distribution[] = HOSTILE;

export interface KeySpec<Type = KeyType> {
  readonly keyType: Type;
  readonly count: number;
  readonly distribution: Distribution;
  readonly seed?: number;
}

const DISTINCT_KEYS = 1000;
const CLUSTER_SIZE_BITS = 9;
const LOW_BITS = 0x3ff;
const DAY_MS = 86_400_000;
const MIDNIGHT = Date.UTC(2026, 0, 1);
const WORD = 2 ** 32;

/** Keeps only the 12 low bits, so that all such keys lie in one narrow crowd. */
const crowded = (word: number): number => 0x5a5a5000 | (word & 0xfff);

const FLOATS: readonly AnyKeyType[] = ['f32', 'f64', 'f16', 'bf16'];
const INTEGERS: readonly AnyKeyType[] = ['u32', 'i32', 'u64', 'i64'];
const ONLY: Partial<Record<Distribution, readonly AnyKeyType[]>> = {
  normal: FLOATS,
  'log-normal': FLOATS,
  scene: FLOATS,
  outliers: FLOATS,
  culled: FLOATS,
  morton: ['u32', 'u64'],
  zipf: [...INTEGERS, 'u16', 'i16'],
  'tile-depth': ['u64'],
  'small-integers': INTEGERS,
  timestamps: ['u64', 'i64'],
  'low-bits': INTEGERS,
};

/** Whether keys of this type can have this distribution. */
export function suits(distribution: Distribution, keyType: AnyKeyType): boolean {
  return ONLY[distribution]?.includes(keyType) ?? true;
}

const streamsOf = ({ seed = 1 }: KeySpec): [number, number] => [scramble(2 * seed), scramble(2 * seed + 1)];

function shapeOf(spec: KeySpec): Shape {
  const { keyType, count, distribution } = spec;
  const [a, b] = streamsOf(spec);
  const wide = keyBytes(keyType) === 8;
  const high = (i: number): number => randomWord(a, i);
  const low = (i: number): number => randomWord(b, i);
  // Where zero lies in the range of a signed type.
  const sign = keyType[0] === 'i' ? 1 << 31 : 0;
  /** One key in a random half of the slots. */
  const repeated = (other: Shape): Shape => {
    const repeats = (i: number): boolean => randomWord(a ^ b, i) < 0;
    return { high: (i) => (repeats(i) ? a : other.high(i)), low: (i) => (repeats(i) ? b : other.low(i)) };
  };
  switch (distribution) {
    case 'morton':
      return morton(wide, a, b);
    case 'zipf':
      return zipf(a, b);
    case 'tile-depth':
      return tileAndDepth(count, a, b);
    case 'few-distinct': {
      const choice = (i: number): number => (randomWord(a ^ b, i) >>> 1) % DISTINCT_KEYS;
      return { high: (i) => randomWord(a, choice(i)), low: (i) => randomWord(b, choice(i)) };
    }
    case 'low-entropy': {
      const sparse = (word: number): number => word & scramble(word + a) & scramble(word + b);
      return { high: (i) => sparse(randomWord(a, i)), low: (i) => sparse(randomWord(b, i)) };
    }
    case 'sorted':
    case 'reversed': {
      const step = Math.floor((WORD - 1) / count);
      const [start, direction] = distribution === 'sorted' ? [0, 1] : [count - 1, -1];
      return { high: (i) => ((start + direction * i) * step + ((randomWord(a, i) >>> 1) % step)) | 0, low };
    }
    case 'all-equal':
      return { high: () => a, low: () => b };
    case 'small-integers': {
      const small = (i: number): number => randomWord(a, i) >>> 16;
      return { high: wide ? () => sign : (i) => small(i) ^ sign, low: small };
    }
    case 'timestamps': {
      const time = (i: number): number => MIDNIGHT + ((randomWord(a, i) >>> 0) % DAY_MS);
      return { high: (i) => (time(i) / WORD) ^ sign, low: (i) => time(i) | 0 };
    }
    // A sample at a regular stride sees only the spread keys of the first, and misses the crowd of the second.
    case 'fool-sampling':
      return { high: (i) => (i % 128 ? crowded(high(i)) : high(i)), low };
    case 'overflow':
      return { high: (i) => (i % 256 === 77 ? crowded(high(i)) : high(i)), low };
    case 'half-equal':
      return repeated({ high, low });
    case 'two-values':
      return repeated({ high: () => b, low: () => a });
    case 'low-bits':
      return { high: wide ? () => a : (i) => a ^ (high(i) & LOW_BITS), low: (i) => b ^ (low(i) & LOW_BITS) };
    case 'clustered': {
      const prefixBits = Math.max(1, Math.round(Math.log2(count)) - CLUSTER_SIZE_BITS);
      const mask = (-1 << (32 - prefixBits)) | (wide ? 0 : 0xff);
      return { high: (i) => randomWord(a, i) & mask, low };
    }
    default:
      return { high, low };
  }
}

/** The values that equal steps of the range map to. */
function floatScale(distribution: Distribution): Float64Array {
  if (distribution === 'normal') return normalQuantiles();
  if (distribution === 'log-normal') return normalQuantiles().map(Math.exp);
  return new Float64Array(2 ** QUANTILE_BITS + 1).map((_, step) => step / 2 ** QUANTILE_BITS);
}

function fillFloats(
  keys: Float32Array | Float64Array,
  first: number,
  shape: Shape,
  scale: Float64Array,
): void {
  const wide = keys.BYTES_PER_ELEMENT === 8;
  for (let i = 0; i < keys.length; i++) {
    const high = shape.high(first + i);
    const step = high >>> (32 - QUANTILE_BITS);
    const rest = ((high << QUANTILE_BITS) >>> 0) + (wide ? shape.low(first + i) >>> (32 - QUANTILE_BITS) : 0);
    keys[i] = scale[step] + (scale[step + 1] - scale[step]) * (rest / WORD);
  }
}

function fillIntegers(keys: KeyArray, first: number, shape: Shape, sign: number): void {
  const words = wordsOf(keys);
  const { length } = keys;
  if (keys.BYTES_PER_ELEMENT === 4) {
    for (let i = 0; i < length; i++) words[i] = shape.high(first + i) ^ sign;
    return;
  }
  for (let i = 0; i < length; i++) {
    words[2 * i] = shape.low(first + i);
    words[2 * i + 1] = shape.high(first + i) ^ sign;
  }
}

export function wordsOf(array: ArrayBufferView): Int32Array {
  return new Int32Array(array.buffer, array.byteOffset, array.byteLength / 4);
}

function checkSuits({ keyType, distribution }: KeySpec<AnyKeyType>): void {
  if (!DISTRIBUTIONS.includes(distribution) || !suits(distribution, keyType)) {
    const valid = DISTRIBUTIONS.filter((name) => suits(name, keyType)).join(', ');
    throw new VrdxError(
      'INVALID_OPTION',
      `${keyType} keys have no distribution '${distribution}'; use ${valid}.`,
    );
  }
}

/** The workload's keys, or `length` of them from `first`. The same spec always gives the same keys. */
export function generateKeys(spec: KeySpec, first = 0, length: number = spec.count - first): KeyArray {
  checkSuits(spec);
  const { keyType, distribution } = spec;
  const keys = new KEY_ARRAYS[keyType](length);
  const depthOf = DEPTHS[distribution]?.(spec.count, ...streamsOf(spec));
  if (depthOf) {
    for (let i = 0; i < length; i++) keys[i] = depthOf(first + i);
  } else if (keys instanceof Float32Array || keys instanceof Float64Array) {
    fillFloats(keys, first, shapeOf(spec), floatScale(distribution));
  } else {
    fillIntegers(keys, first, shapeOf(spec), keyType[0] === 'i' ? 1 << 31 : 0);
  }
  return keys;
}

/** The same of any type, as a GPU buffer holds them. */
export function generateWords(spec: KeySpec<AnyKeyType>, first: number, length: number): Int32Array {
  checkSuits(spec);
  const { keyType, narrow } = keyFormatOf(spec.keyType);
  const keys = generateKeys({ ...spec, keyType }, first, length);
  return narrow ? narrowed(spec.keyType, keys) : wordsOf(keys);
}
