// What each thread of data.ts does: its part of an array in shared memory, or an operation's whole data.
import {
  fingerprint,
  generateItems,
  type Items,
  type OperationSpec,
  operationData,
  orderProblem,
  type WorkloadSpec,
  wordsOfKeys,
} from '@vrdx/tuner/measure';
import { move, transferableSymbol, valueSymbol } from 'piscina';

export interface Part {
  readonly spec: WorkloadSpec;
  readonly items: Items;
  /** The place in the workload of the first of `items`. */
  readonly first: number;
  /** The thread's range within `items`. */
  readonly start: number;
  readonly end: number;
}

export interface Verdict {
  readonly sum: number;
  readonly problem?: string;
}

function range({ spec, items, end }: Part, start: number): Items {
  return {
    keys: items.keys.subarray(wordsOfKeys(spec.keyType, start), wordsOfKeys(spec.keyType, end)),
    values: items.values?.subarray(start, end),
  };
}

export function generate(part: Part): Verdict {
  const { items, expected } = generateItems(part.spec, part.first + part.start, part.end - part.start);
  const { keys, values } = range(part, part.start);
  keys.set(items.keys);
  values?.set(items.values ?? []);
  return { sum: expected };
}

export function inspect(part: Part): Verdict {
  const { keyType } = part.spec;
  // An overlap checks the seam with the part before. Two items are whole words.
  const overlap = Math.max(0, part.start - 2);
  return {
    sum: fingerprint(keyType, range(part, part.start)),
    problem: orderProblem(keyType, range(part, overlap), part.first + overlap),
  };
}

export function operation(spec: OperationSpec): unknown {
  const data = operationData(spec);
  const arrays = [...Object.values(data.inputs), ...Object.values(data.expected)];
  return move({
    [transferableSymbol]: [...new Set(arrays.map(({ buffer }) => buffer))],
    [valueSymbol]: data,
  });
}
