// Inputs of the sorts of rows, segments and 16-bit keys and of top-k, and their results by the engine's own sorts.
import { describeCount } from './data.js';
import { type Distribution, generateKeys, generateWords } from './distributions.js';
import { widened } from './key-types.js';
import type { Made } from './operation-data.js';
import { along, fraction, normalQuantiles, randomWord } from './random.js';

/** For a count, the length of a segment from a random share and its index. */
const LENGTHS = {
  'log-normal': () => {
    const quantiles = normalQuantiles();
    return (share) => 1000 * Math.exp(along(quantiles, share));
  },
  'power-law': (count) => (share) => Math.min(1 + count / 16, 1 / (1 - share)),
  'huge-among-tiny': (count) => (share, index) => (index === count >>> 5 ? (7 * count) / 8 : 1 + 3 * share),
  'mostly-empty': () => (share) => (share < 0.004 ? 1e6 * share : 0),
} satisfies Record<string, (count: number) => (share: number, index: number) => number>;

type Lengths = keyof typeof LENGTHS;

export interface TopKSpec {
  readonly operation: 'top-k';
  readonly count: number;
  readonly k: number;
  readonly rowLength?: number;
  readonly keyType: 'f32' | 'f64';
  readonly distribution: Distribution;
}

/** By default, f32 pairs. */
export interface Items {
  readonly keyType?: 'f16' | 'f32' | 'f64';
  readonly values?: 'none' | 'u32';
}

/** The sort of one array of 16-bit keys, for the tuner. */
export type NarrowSpec = Items & { readonly operation: 'narrow'; readonly count: number };

/** Of a count that is no multiple of `rowLength`, the whole rows are taken. */
export type RowSpec =
  | (Items & { readonly operation: 'rows'; readonly count: number; readonly rowLength: number })
  | (Items & { readonly operation: 'segments'; readonly count: number; readonly lengths: Lengths })
  | TopKSpec;

const SEED = 2;
const ROW_LENGTHS = [8, 32, 256, 2048, 2 ** 14, 2 ** 17, 2 ** 20];

/** The row and `k` are cut to what the count holds. */
export function topKSpec(count: number, k: number, longest?: number): TopKSpec {
  const rowLength = longest && Math.min(longest, count);
  const keys = { keyType: 'f32', distribution: 'uniform' } as const;
  return { operation: 'top-k', count, k: Math.min(k, rowLength ?? count), rowLength, ...keys };
}

function describeItems({ keyType = 'f32', values }: Items): string {
  return `${keyType === 'f32' ? '' : `${keyType} `}${values === 'none' ? 'keys' : 'pairs'}`;
}

export function describeRows(spec: RowSpec | NarrowSpec): string {
  const count = describeCount(spec.count);
  if (spec.operation === 'narrow') return `${count} ${describeItems(spec)}`;
  if (spec.operation === 'segments') return `${count} ${describeItems(spec)} in ${spec.lengths} segments`;
  const { rowLength } = spec;
  const shape = rowLength
    ? `${describeCount(Math.floor(spec.count / rowLength))} x ${describeCount(rowLength)}`
    : count;
  return spec.operation === 'rows'
    ? `rows of ${shape} ${describeItems(spec)}`
    : `top ${describeCount(spec.k)} of ${shape} ${spec.distribution} ${spec.keyType} keys`;
}

/** A small count makes some of them the same, and those come once. */
export function rowVariantsOf(operation: RowSpec['operation'], count: number): RowSpec[] {
  const all: Record<typeof operation, RowSpec[]> = {
    rows: ROW_LENGTHS.map((length) => ({ operation: 'rows', count, rowLength: Math.min(length, count) })),
    segments: (Object.keys(LENGTHS) as Lengths[]).map((lengths) => ({
      operation: 'segments',
      count,
      lengths,
    })),
    'top-k': [
      ...[50, 1024, 2 ** 16].map((k) => topKSpec(count, k)),
      topKSpec(count, 50, 2 ** 17),
      topKSpec(count, 100, 2 ** 14),
      topKSpec(count, 8, 256),
      ...(['sorted', 'all-equal'] as const).map((distribution) => ({
        ...topKSpec(count, 1024),
        distribution,
      })),
    ],
  };
  return [...new Map(all[operation].map((spec) => [describeRows(spec), spec])).values()];
}

function offsetsOf(count: number, lengthAt: (index: number) => number): Uint32Array {
  const offsets = [0];
  for (let i = 0; offsets[i] < count; i++)
    offsets.push(Math.min(count, offsets[i] + Math.floor(lengthAt(i))));
  return Uint32Array.from(offsets);
}

/** The positions of f32 keys, in the order of a stable sort of each segment. */
function orderOf(keys: Int32Array, offsets: Uint32Array): Uint32Array {
  const count = offsets[offsets.length - 1];
  // With the position below the key, no two are equal, so any sort of them is stable.
  const packed = new BigUint64Array(count);
  const halves = new Uint32Array(packed.buffer);
  for (let i = 0; i < count; i++) {
    halves[2 * i] = i;
    halves[2 * i + 1] = keys[i] ^ ((keys[i] >> 31) | (1 << 31));
  }
  for (let i = 1; i < offsets.length; i++) packed.subarray(offsets[i - 1], offsets[i]).sort();
  const order = new Uint32Array(count);
  for (let i = 0; i < count; i++) order[i] = halves[2 * i];
  return order;
}

/** Normal keys, with their positions as values. f64 keys are f32 keys, made wider. */
function sortedItems({ keyType = 'f32', values: mode }: Items, offsets: Uint32Array): Made {
  const count = offsets[offsets.length - 1];
  const type = keyType === 'f16' ? keyType : 'f32';
  const words = generateWords({ keyType: type, count, distribution: 'normal' }, 0, count);
  const order = orderOf(widened(type, words).keys, offsets);
  const narrowest = keyType === 'f16' ? new Uint16Array(words.buffer) : new Float32Array(words.buffer);
  const keys = keyType === 'f64' ? new Float64Array(narrowest) : narrowest;
  const [sorted, values] = [keys.slice(), new Uint32Array(count)];
  for (let i = 0; i < count; i++) {
    sorted[i] = keys[order[i]];
    values[i] = i;
  }
  return {
    inputs: { keys: new Uint32Array(keys.buffer), ...(mode !== 'none' && { values }) },
    expected: { keys: new Uint32Array(sorted.buffer), ...(mode !== 'none' && { values: order }) },
    numbers: { count },
  };
}

/** The positions of the `k` largest keys, in order. It keeps few candidates, because a whole sort is slow. */
function largest(keys: Float32Array | Float64Array, k: number): number[] {
  const best: number[] = [];
  const trim = (): number[] => {
    best.sort((a, b) => keys[b] - keys[a]).length = k;
    return best;
  };
  for (let i = 0, bar = -Infinity; i < keys.length; i++) {
    if (keys[i] > bar && best.push(i) === 2 * k) bar = keys[trim()[k - 1]];
  }
  return trim();
}

function topKData({ count: most, k, rowLength = most, keyType, distribution }: TopKSpec): Made {
  const rows = Math.floor(most / rowLength);
  const count = rows * rowLength;
  const keys = generateKeys({ keyType, count, distribution }) as Float32Array | Float64Array;
  const outputKeys = keys.slice(0, rows * k);
  const outputIndices = new Uint32Array(rows * k);
  for (let row = 0; row < rows; row++) {
    const own = keys.subarray(row * rowLength, (row + 1) * rowLength);
    outputIndices.set(largest(own, k), row * k);
    for (let i = row * k; i < (row + 1) * k; i++) outputKeys[i] = own[outputIndices[i]];
  }
  return {
    inputs: { keys: new Uint32Array(keys.buffer) },
    expected: { outputKeys: new Uint32Array(outputKeys.buffer), outputIndices },
    numbers: { count },
  };
}

export function rowData(spec: RowSpec | NarrowSpec): Made {
  const { count } = spec;
  if (spec.operation === 'top-k') return topKData(spec);
  if (spec.operation === 'narrow') return sortedItems(spec, Uint32Array.of(0, count));
  if (spec.operation === 'rows') {
    return sortedItems(
      spec,
      offsetsOf(count - (count % spec.rowLength), () => spec.rowLength),
    );
  }
  const lengthOf = LENGTHS[spec.lengths](count);
  const segments = offsetsOf(count, (i) => lengthOf(fraction(randomWord(SEED, i)), i));
  const { inputs, expected } = sortedItems(spec, segments);
  return { inputs: { ...inputs, segments }, expected, numbers: { segmentCount: segments.length - 1 } };
}
