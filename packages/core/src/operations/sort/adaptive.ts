// A stable sample sort: two partitions by rules that samples give, then a finish in workgroup memory.
import type { Limits } from '../../device.js';
import { keyBytes, type SortRequest } from '../../keys.js';
import {
  add,
  atLeast,
  bitLength,
  divide,
  divideUp,
  type Expression,
  highest,
  max,
  min,
  multiply,
  powerOfTwo,
  select,
} from '../../plan/expression.js';
import { workgroupBytes } from '../../plan/kernel.js';
import { SEED } from '../../plan/plan.js';
import {
  BUCKET_SAMPLES,
  FINISH_JOB,
  RADIX,
  RANGE_WORDS,
  RANKED,
  SUBDIVIDE_JOB,
  TILE_WORDS,
  TREE_WORDS,
} from './constants.js';
import { DIVIDE, FINISH, MERGE, PACK, RESAMPLE, SAMPLE, SUBDIVIDE } from './kernels.js';
import {
  finishCapacity,
  finishShape,
  LONGEST_FINISH_DIVISION,
  partitionShape,
  samplingShape,
  tileSize,
  upTo,
} from './shapes.js';
import { digitShifts, gridOf, type Sort } from './sorting.js';
import type { Tuning } from './types.js';

/** Parts of more than this share of a finish workgroup overflow it too often. */
export const FULLEST_PART = 0.36;
const WIDENINGS = [1, 1.5, 2, 3];
/** `subdivide` places runs by 16 signed bits, up to two tiles away. */
const LARGEST_TILE = 2 ** 14;
/** It costs about two and a half plain passes. */
export const FEWEST_DIGITS = 3;
export const MERGE_WORKGROUPS = 128;

function reaches({ maxCount }: SortRequest, tuning: Tuning): boolean {
  return maxCount <= RADIX * RADIX * FULLEST_PART * finishCapacity(tuning);
}

/** Whether counts from `adaptiveFrom` take this sort. */
export function adapts(request: SortRequest, tuning: Tuning, limits: Limits): boolean {
  const shape = partitionShape(keyBytes(request.keyType) / 4, tuning, limits);
  return (
    tuning.algorithm === 'adaptive' &&
    request.maxCount >= tuning.adaptiveFrom &&
    digitShifts(request).length >= FEWEST_DIGITS &&
    reaches(request, tuning) &&
    shape.TILE <= LARGEST_TILE &&
    workgroupBytes(DIVIDE, shape) <= limits.workgroupMemory
  );
}

/** A wider finish is slower, but by less than the plain sort that it saves. */
export function widenFinish(request: SortRequest, tuning: Tuning, limits: Limits): Tuning {
  if (reaches(request, tuning)) return tuning;
  const wider = [tuning.finishDivision, LONGEST_FINISH_DIVISION].flatMap((finishDivision) =>
    WIDENINGS.map((factor) => ({
      ...tuning,
      finishDivision,
      finishWorkgroupSize: 32 * Math.ceil((factor * tuning.finishWorkgroupSize) / 32),
    })),
  );
  const suffices = (each: Tuning): boolean =>
    each.finishWorkgroupSize <= limits.workgroupSize &&
    workgroupBytes(FINISH, finishShape(each, limits)) <= limits.workgroupMemory &&
    adapts(request, each, limits);
  return wider.find(suffices) ?? tuning;
}

/** Each grows with the count, so the largest count needs the most memory. */
function sizesOf(count: Expression, tuning: Tuning) {
  const [tile, capacity] = [tileSize(tuning), finishCapacity(tuning)];
  const total = max(1, divide(multiply(count, tuning.partsPerRange), capacity));
  // One step of Newton's method for the square root.
  const guess = powerOfTwo(divide(bitLength(total), 2));
  const root = max(1, divide(add(guess, divide(total, guess)), 2));
  // More than 128 buckets make the runs short, so they wait until the parts are twice their usual size.
  const buckets = min(RADIX, max(min(RADIX / 2, root), divide(total, 2 * RADIX)));
  // More than 128 parts take another bit, so they wait until those are a third larger.
  const each = divide(total, RADIX / 2);
  return {
    buckets,
    parts: select(atLeast(each, 171), min(RADIX, each), min(RADIX / 2, root)),
    tiles: divideUp(count, tile),
    // Each bucket can end in a partial tile.
    bucketTiles: add(divide(count, tile), buckets),
    // A part just over the capacity takes two ranges, and cuts a third short.
    ranges: add(divide(multiply(count, 3), capacity), buckets),
    oversized: divideUp(count, capacity),
  };
}

/** Of buckets, and of parts. One bit less saves a tenth of a partition's time. */
export function digitBitsOf({ maxCount, digitBits }: SortRequest, tuning: Tuning): readonly number[] {
  const { buckets, parts } = sizesOf(maxCount, tuning);
  return digitBits ?? [buckets, parts].map((digits) => (highest(digits) > RADIX / 2 ? 8 : 7));
}

function addTemporaries({ builder, count, tuning }: Sort) {
  const most = sizesOf(highest(count), tuning);
  const words = (items: Expression, each: Expression) =>
    builder.temporary(4 * highest(multiply(items, each)));
  return {
    trees: words(add(most.buckets, 1), TREE_WORDS),
    columns: words(most.buckets, add(most.tiles, 1)),
    tiles: words(most.bucketTiles, TILE_WORDS),
    rows: words(most.bucketTiles, most.parts),
    ranges: words(most.ranges, RANGE_WORDS),
    oversized: words(most.oversized, 2),
  };
}

export function addAdaptiveSort(sort: Sort): void {
  const { builder, tuning, count, whole } = sort;
  const { limits } = builder;
  const { buckets, parts, tiles, bucketTiles, ranges, oversized } = sizesOf(count, tuning);
  const [capacity, workgroups] = [finishCapacity(tuning), min(MERGE_WORKGROUPS, oversized)];
  const bindings = { ...sort.memory, ...addTemporaries(sort) };
  const parameters = {
    ...sort.parameters,
    ...whole,
    seed: SEED,
    buckets,
    parts,
    capacity,
    workgroups,
    zero: 0,
  };
  const shaped = <Shape>(shape: Shape, workgroups: Expression) => ({
    constants: { ...sort.constants, TILE: tileSize(tuning), ...shape },
    parameters,
    bindings,
    workgroups,
  });
  const digitBits = digitBitsOf(sort.request, tuning);
  const sampling = samplingShape(limits, digitBits[0]);
  const [dividing, subdividing] = digitBits.map((bits) =>
    partitionShape(1 + sort.constants.WIDE, tuning, limits, bits),
  );
  const onGpu = gridOf(sort, whole.job);

  builder.dispatch('sample', SAMPLE, shaped(sampling, divideUp(buckets, RANKED / BUCKET_SAMPLES)));
  builder.dispatch('divide', DIVIDE, { ...shaped(dividing, tiles), indirect: onGpu });
  builder.dispatch('resample', RESAMPLE, shaped(sampling, buckets));
  builder.dispatch('subdivide', SUBDIVIDE, {
    ...shaped(subdividing, bucketTiles),
    indirect: { ...gridOf(sort, SUBDIVIDE_JOB), when: onGpu.when },
  });
  builder.dispatch('pack', PACK, shaped({ WORKGROUP_SIZE: upTo(RADIX, limits) }, buckets));
  builder.dispatch('finish', FINISH, {
    ...shaped(finishShape(tuning, limits), ranges),
    indirect: gridOf(sort, FINISH_JOB),
  });
  builder.dispatch('merge', MERGE, shaped({ WORKGROUP_SIZE: upTo(512, limits) }, workgroups));
}
