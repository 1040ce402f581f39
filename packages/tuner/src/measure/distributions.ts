import { type KeyArray, type KeyType, type Limits, type Tuning, VrdxError } from '@vrdx/core';
import {
  defaultTuning,
  finishCapacity,
  KEY_ARRAYS,
  keyBytes,
  samplePosition,
  sampleStride,
} from '@vrdx/core/internal';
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

/** These are built to defeat the adaptive sort. */
export const ADVERSARIAL: readonly Distribution[] = ['fool-sampling', 'overflow', 'clustered'];

export interface KeySpec {
  readonly keyType: KeyType;
  readonly count: number;
  readonly distribution: Distribution;
  readonly seed?: number;
  /** The tuning whose samples adversarial keys hide from. Default: that of a device with WebGPU's default limits. */
  readonly against?: Tuning;
}

/** A key's place in its type's range, as the two words of a 64-bit fraction. 32-bit keys use `high`. */
interface Shape {
  high(index: number): number;
  low(index: number): number;
}

const DISTINCT_KEYS = 1000;
const CLUSTER_SIZE_BITS = 9;
const DAY_MS = 86_400_000;
const MIDNIGHT = Date.UTC(2026, 0, 1);
const WORD = 2 ** 32;

const isFloat = (keyType: KeyType): boolean => keyType[0] === 'f';
/** Keeps only the 12 low bits, so that all such keys share a bucket. */
const inOneBucket = (word: number): number => 0x5a5a5000 | (word & 0xfff);

/** Whether keys of this type can have this distribution. */
export function suits(distribution: Distribution, keyType: KeyType): boolean {
  if (distribution === 'normal' || distribution === 'log-normal') return isFloat(keyType);
  if (distribution === 'small-integers') return !isFloat(keyType);
  return distribution !== 'timestamps' || keyType === 'u64' || keyType === 'i64';
}

const DEFAULT_LIMITS: Limits = {
  workgroupSize: 256,
  workgroupMemory: 2 ** 14,
  workgroupsPerDimension: 65_535,
  bindingSize: 2 ** 27,
  bufferSize: 2 ** 28,
  alignment: 256,
};

/** Whether each key joins one bucket, unseen by the sample: all that can, or twice what a finish holds. */
function hidden({ keyType, count, distribution, against }: KeySpec): (index: number) => boolean {
  const request = { keyType, maxCount: count, values: 'none', order: 'ascending', bits: [0, 32] } as const;
  const tuning = against ?? defaultTuning(request, DEFAULT_LIMITS);
  const stride = sampleStride(tuning);
  const overflowing = 2 * finishCapacity(tuning);
  const gap = distribution === 'overflow' ? Math.max(1, Math.floor(count / overflowing)) : 1;
  return (index) => index % gap === 0 && index !== samplePosition(Math.floor(index / stride), tuning);
}

function shapeOf(spec: KeySpec): Shape {
  const { keyType, count, distribution, seed = 1 } = spec;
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
    case 'overflow': {
      const isHidden = hidden(spec);
      return { high: (i) => (isHidden(i) ? inOneBucket(randomWord(a, i)) : randomWord(a, i)), low };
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
