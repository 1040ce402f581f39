import { type KeyArray, type KeyType, VrdxError } from '@vrdx/core';
import { KEY_ARRAYS, keyBytes } from '@vrdx/core/internal';
import { normalQuantiles, QUANTILE_BITS, randomWord, scramble } from './random.js';

export const DISTRIBUTIONS = [
  'uniform',
  'normal',
  'log-normal',
  'few-distinct',
  'low-entropy',
  'sorted',
  'reversed',
  'all-equal',
  'small-integers',
  'timestamps',
  'fool-sampling',
  'overflow',
  'clustered',
] as const;

export type Distribution = (typeof DISTRIBUTIONS)[number];

export interface KeySpec {
  readonly keyType: KeyType;
  readonly count: number;
  readonly distribution: Distribution;
  readonly seed?: number;
}

/** A key's place in its type's range, as the two words of a 64-bit fraction. 32-bit keys use `high`. */
interface Shape {
  high(index: number): number;
  low(index: number): number;
}

const DISTINCT_KEYS = 1000;
const OVERFLOWING_KEYS = 6000;
const CLUSTER_SIZE_BITS = 9;
const DAY_MS = 86_400_000;
const MIDNIGHT = Date.UTC(2026, 0, 1);
const WORD = 2 ** 32;

const isFloat = (keyType: KeyType): boolean => keyType[0] === 'f';
const isSampled = (index: number): boolean => index % 64 === 0;
/** Keeps only the 12 low bits, so that all such keys share a bucket. */
const inOneBucket = (word: number): number => 0x5a5a5000 | (word & 0xfff);

/** Whether keys of this type can have this distribution. */
export function suits(distribution: Distribution, keyType: KeyType): boolean {
  if (distribution === 'normal' || distribution === 'log-normal') return isFloat(keyType);
  if (distribution === 'small-integers') return !isFloat(keyType);
  return distribution !== 'timestamps' || keyType === 'u64' || keyType === 'i64';
}

function shapeOf({ keyType, count, distribution, seed = 1 }: KeySpec): Shape {
  const [a, b] = [scramble(2 * seed), scramble(2 * seed + 1)];
  const high = (i: number): number => randomWord(a, i);
  const low = (i: number): number => randomWord(b, i);
  // Where zero lies in the range of a signed type.
  const sign = keyType[0] === 'i' ? 1 << 31 : 0;
  switch (distribution) {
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
      return { high: keyBytes(keyType) === 4 ? (i) => small(i) ^ sign : () => sign, low: small };
    }
    case 'timestamps': {
      const time = (i: number): number => MIDNIGHT + ((randomWord(a, i) >>> 0) % DAY_MS);
      return { high: (i) => (time(i) / WORD) ^ sign, low: (i) => time(i) | 0 };
    }
    case 'fool-sampling':
      return { high: (i) => (isSampled(i) ? randomWord(a, i) : inOneBucket(randomWord(a, i))), low };
    case 'overflow': {
      const gap = Math.max(2, Math.floor(count / OVERFLOWING_KEYS));
      return {
        high: (i) => (i % gap === 1 && !isSampled(i) ? inOneBucket(randomWord(a, i)) : randomWord(a, i)),
        low,
      };
    }
    case 'clustered': {
      const prefixBits = Math.max(1, Math.round(Math.log2(count)) - CLUSTER_SIZE_BITS);
      const mask = (-1 << (32 - prefixBits)) | (keyBytes(keyType) === 4 ? 0xff : 0);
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

/** The workload's keys, or `length` of them from `first`. The same spec always gives the same keys. */
export function generateKeys(spec: KeySpec, first = 0, length: number = spec.count - first): KeyArray {
  const { keyType, distribution } = spec;
  if (!DISTRIBUTIONS.includes(distribution) || !suits(distribution, keyType)) {
    const valid = DISTRIBUTIONS.filter((name) => suits(name, keyType)).join(', ');
    throw new VrdxError(
      'INVALID_OPTION',
      `${keyType} keys have no distribution '${distribution}'; use ${valid}.`,
    );
  }
  const keys = new KEY_ARRAYS[keyType](length);
  if (keys instanceof Float32Array || keys instanceof Float64Array) {
    fillFloats(keys, first, shapeOf(spec), floatScale(distribution));
  } else {
    fillIntegers(keys, first, shapeOf(spec), keyType[0] === 'i' ? 1 << 31 : 0);
  }
  return keys;
}
