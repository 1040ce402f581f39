import type { Tuning } from '@vrdx/core';
import { NEVER } from '@vrdx/core/internal';
import type { Shape } from './case.js';

// Tunings that send small inputs down each of the sort's paths.

export const tileOf = (shape: Shape): number => shape.workgroupSize * shape.partitionDivision;
export const capacityOf = (shape: Shape): number => shape.finishWorkgroupSize * shape.finishDivision;

export const plain = (shape: Shape): Tuning => ({
  ...shape,
  algorithm: 'plain',
  singleUpTo: 0,
  spinelessUpTo: 0,
  skipFrom: NEVER,
  adaptiveFrom: NEVER,
  partsPerRange: 6,
});

export const single = (shape: Shape): Tuning => ({ ...plain(shape), singleUpTo: NEVER });
export const spineless = (shape: Shape): Tuning => ({ ...plain(shape), spinelessUpTo: NEVER });
export const skipping = (shape: Shape): Tuning => ({ ...plain(shape), skipFrom: 0 });

export const adaptive = (shape: Shape): Tuning => ({
  ...skipping(shape),
  algorithm: 'adaptive',
  adaptiveFrom: 0,
});
/** With parts as large as a finish workgroup, about half of them overflow it. */
export const overflowing = (shape: Shape): Tuning => ({ ...adaptive(shape), partsPerRange: 1 });

/** Long segments take the sample sort, with buckets so small that a few workgroups' keys make several. */
export const inBuckets = (shape: Shape) => ({ ...shape, adaptiveFrom: 0, partsPerRange: 64 });
/** The longest segment that is then one bucket. */
export const chunkOf = (shape: Shape): number =>
  tileOf(shape) * Math.ceil((2 * capacityOf(shape) + 2) / tileOf(shape));

/** Each boundary, with the counts just below and above it. */
export const around = (...boundaries: number[]): number[] => [
  ...new Set(boundaries.flatMap((boundary) => [boundary - 1, boundary, boundary + 1])),
];

/** As the count grows, one sorter with this tuning goes through every path that has a spine. */
export function everyPath(shape: Shape): Tuning {
  const step = Math.max(tileOf(shape), capacityOf(shape));
  return { ...adaptive(shape), singleUpTo: step, skipFrom: 5 * step, adaptiveFrom: 8 * step };
}
