// Inputs of the operations other than the sort of one array, and their results by plain loops.
import { describeCount } from './data.js';
import { bytesOfKey } from './key-types.js';
import { randomWord } from './random.js';
import { describeRows, type NarrowSpec, type RowSpec, rowData, rowVariantsOf } from './row-data.js';

export const OPERATIONS = ['scan', 'compaction', 'gather', 'ranges', 'rows', 'segments', 'top-k'] as const;
export type OperationName = (typeof OPERATIONS)[number];

export type OperationSpec = { readonly count: number } & (
  | { readonly operation: 'scan' | 'compaction' }
  | { readonly operation: 'gather'; readonly stride: number; readonly shuffled: boolean }
  | { readonly operation: 'ranges'; readonly rangeCount: number; readonly sparse: boolean }
  | RowSpec
  | NarrowSpec
);

type Arrays = Readonly<Record<string, Uint32Array>>;

/** Arrays go by their names in `encode`. */
export interface OperationData {
  readonly spec: OperationSpec;
  readonly inputs: Arrays;
  /** How each output starts. One with an input's name replaces that input. */
  readonly expected: Arrays;
  /** The call's other arguments. `count` is by default the spec's. */
  readonly numbers?: { readonly count?: number; readonly segmentCount?: number };
}

const SEED = 1;
/** Sparse keys lie in this many clusters, which together span one range in `SPARSENESS`. */
const [CLUSTERS, SPARSENESS] = [16, 64];

/** What `vrdx bench` times of an operation. */
export function variantsOf(operation: OperationName, count: number): OperationSpec[] {
  if (operation === 'gather') {
    return [16, 48].flatMap((stride) =>
      [false, true].map((shuffled) => ({ operation, count, stride, shuffled })),
    );
  }
  if (operation === 'scan' || operation === 'compaction') return [{ operation, count }];
  if (operation !== 'ranges') return rowVariantsOf(operation, count);
  // The tiles of a screen, and the cells of a spatial hash.
  const cells = { operation, count, rangeCount: Math.ceil(count / 16) };
  return [
    { ...cells, rangeCount: 8160, sparse: false },
    { ...cells, sparse: false },
    { ...cells, sparse: true },
  ];
}

export function describeOperation(spec: OperationSpec): string {
  const count = describeCount(spec.count);
  switch (spec.operation) {
    case 'scan':
      return `scan of ${count} words`;
    case 'compaction':
      return `compaction of ${count} flags, half kept`;
    case 'gather':
      return `gather of ${count} items of ${spec.stride} bytes, ${spec.shuffled ? 'at random' : 'in order'}`;
    case 'ranges':
      return `${describeCount(spec.rangeCount)} ranges of ${count} keys${spec.sparse ? ', most empty' : ''}`;
    default:
      return describeRows(spec);
  }
}

type SortingSpec = Extract<OperationSpec, { readonly operation: 'rows' | 'segments' | 'narrow' }>;

/** Whether a sorter runs it. */
export const isSort = (spec: OperationSpec): spec is SortingSpec =>
  ['rows', 'segments', 'narrow'].includes(spec.operation);

/** Of the words, flags, items, keys or pairs. */
export function inputBytes(spec: OperationSpec): number {
  const { operation, count } = spec;
  if (operation === 'gather') return count * spec.stride;
  if (operation === 'top-k') return count * bytesOfKey(spec.keyType);
  if (!isSort(spec)) return count * 4;
  return count * (bytesOfKey(spec.keyType ?? 'f32') + (spec.values === 'none' ? 0 : 4));
}

function words(length: number, word: (index: number) => number): Uint32Array {
  const array = new Uint32Array(length);
  for (let i = 0; i < length; i++) array[i] = word(i);
  return array;
}

function noise(length: number): Uint32Array {
  const array = new Uint32Array(length);
  for (let i = 0; i < length; i++) array[i] = randomWord(SEED, i);
  return array;
}

export type Made = Omit<OperationData, 'spec'>;

function scanData(count: number): Made {
  const input = noise(count);
  const output = new Uint32Array(count);
  for (let i = 1; i < count; i++) output[i] = output[i - 1] + input[i - 1];
  return { inputs: { input }, expected: { output } };
}

function compactionData(count: number): Made {
  const flags = noise(count);
  const indices = new Uint32Array(count);
  let total = 0;
  for (let i = 0; i < count; i++) {
    flags[i] &= 1;
    indices[total] = i;
    total += flags[i];
  }
  return {
    inputs: { flags },
    expected: { indices: indices.subarray(0, total), total: Uint32Array.of(total) },
  };
}

function gatherData(count: number, width: number, shuffled: boolean): Made {
  const source = noise(count * width);
  const indices = words(count, (i) => (shuffled ? (randomWord(~SEED, i) >>> 0) % count : i));
  const output = shuffled
    ? words(source.length, (i) => source[indices[Math.floor(i / width)] * width + (i % width)])
    : source;
  return { inputs: { source, indices }, expected: { output } };
}

function rangesData(count: number, rangeCount: number, sparse: boolean): Made {
  const keys = words(count, (i) => {
    // Squaring makes the ranges uneven.
    const place = (i / count) ** 2 * CLUSTERS;
    const cluster = Math.floor(place);
    return ((cluster + (place - cluster) / (sparse ? SPARSENESS : 1)) / CLUSTERS) * rangeCount;
  });
  const offsets = new Uint32Array(rangeCount + 1);
  for (let i = 0; i < count; i++) offsets[keys[i] + 1]++;
  for (let range = 0; range < rangeCount; range++) offsets[range + 1] += offsets[range];
  return { inputs: { keys }, expected: { offsets } };
}

export function operationData(spec: OperationSpec): OperationData {
  const { count } = spec;
  switch (spec.operation) {
    case 'scan':
      return { spec, ...scanData(count) };
    case 'compaction':
      return { spec, ...compactionData(count) };
    case 'gather':
      return { spec, ...gatherData(count, spec.stride / 4, spec.shuffled) };
    case 'ranges':
      return { spec, ...rangesData(count, spec.rangeCount, spec.sparse) };
    default:
      return { spec, ...rowData(spec) };
  }
}
