import { type DeviceInfo, VrdxError } from '@vrdx/core';
import { describeCount } from '../measure/data.js';

/** Which workloads to tune. Default: all that the device can hold and sort in reasonable time. */
export interface WorkloadChoice {
  /** Counts to measure at, each in a size bucket of its own. */
  readonly sizes?: readonly number[];
  readonly keyBits?: 32 | 64;
  /** Only sorts with values, or only those without. */
  readonly values?: boolean;
}

export interface Workload {
  readonly keyBits: 32 | 64;
  readonly values: boolean;
  readonly count: number;
}

export const LAST_COUNT = 0xffffffff;

/** Each bucket is measured at `size`, and ends about half way to the next. */
const BUCKETS = [
  { size: 2 ** 12, minCount: 0, maxCount: 2 ** 14 },
  { size: 2 ** 16, minCount: 2 ** 14 + 1, maxCount: 2 ** 18 },
  { size: 2 ** 20, minCount: 2 ** 18 + 1, maxCount: 2 ** 21 },
  { size: 2 ** 22, minCount: 2 ** 21 + 1, maxCount: 2 ** 23 },
  { size: 2 ** 25, minCount: 2 ** 23 + 1, maxCount: LAST_COUNT },
] as const;

/** A software driver's few cores are all busy from the second bucket on. */
const SOFTWARE_BUCKETS = 2;

export function bucketOf(count: number): (typeof BUCKETS)[number] {
  return BUCKETS.find(({ maxCount }) => count <= maxCount) ?? BUCKETS[BUCKETS.length - 1];
}

export function checkSizes(sizes: readonly number[]): number[] {
  if (!Array.isArray(sizes) || !sizes.length || !sizes.every((size) => Number.isInteger(size) && size > 1)) {
    throw new VrdxError('INVALID_OPTION', `sizes is ${String(sizes)}; use a list of whole numbers above 1.`);
  }
  const sorted = [...new Set(sizes)].sort((a, b) => a - b);
  const clash = sorted.findIndex((size, i) => i > 0 && bucketOf(size) === bucketOf(sorted[i - 1]));
  if (clash < 0) return sorted;
  const ends = BUCKETS.slice(0, -1).map(({ maxCount }) => describeCount(maxCount));
  throw new VrdxError(
    'INVALID_OPTION',
    `The sizes ${sorted[clash - 1]} and ${sorted[clash]} share a bucket, which has one tuning; leave one out. Buckets end at ${ends.join(', ')}.`,
  );
}

function choose<T>(name: string, chosen: T | undefined, all: readonly T[]): readonly T[] {
  if (chosen === undefined) return all;
  if (all.includes(chosen)) return [chosen];
  throw new VrdxError('INVALID_OPTION', `${name} is ${String(chosen)}; use ${all.join(' or ')}.`);
}

/** One series for each key width, with and without values. Within a series, counts rise. */
export function workloadSeries(
  choice: WorkloadChoice,
  { hardware }: DeviceInfo,
  largest: number,
): Workload[][] {
  const counts =
    choice.sizes === undefined
      ? BUCKETS.slice(0, hardware ? undefined : SOFTWARE_BUCKETS).map(({ size }) => Math.min(size, largest))
      : checkSizes(choice.sizes);
  return choose('keyBits', choice.keyBits, [32, 64] as const).flatMap((keyBits) =>
    choose('values', choice.values, [false, true]).map((values) =>
      counts.map((count) => ({ keyBits, values, count })),
    ),
  );
}

/** For example `2^20 32-bit pairs`. */
export function describeWorkload({ keyBits, values, count }: Workload): string {
  return `${describeCount(count)} ${keyBits}-bit ${values ? 'pairs' : 'keys'}`;
}
