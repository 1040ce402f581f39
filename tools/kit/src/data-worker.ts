// What each thread of data.ts does to its part of an array in shared memory.
import { keyBytes } from '@vrdx/core/internal';
import { fingerprint, generateItems, type Items, orderProblem, type WorkloadSpec } from '@vrdx/tuner/measure';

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
  const words = keyBytes(spec.keyType) / 4;
  return {
    keys: items.keys.subarray(start * words, end * words),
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
  // One item of overlap checks the seam with the part before.
  const overlap = Math.max(0, part.start - 1);
  return {
    sum: fingerprint(keyType, range(part, part.start)),
    problem: orderProblem(keyType, range(part, overlap), part.first + overlap),
  };
}
