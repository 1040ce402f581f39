// The sort's sample sort, for all long segments side by side. A segment has a bucket for each of its chunks. One of a
// single chunk is left whole by the first partition, and so moves twice.
import type { Limits } from '../../device.js';
import { keyBytes, type SortRequest } from '../../keys.js';
import {
  add,
  atLeast,
  divide,
  divideUp,
  type Expression,
  highest,
  min,
  multiply,
} from '../../plan/expression.js';
import { SEED } from '../../plan/plan.js';
import { adapts, FULLEST_PART, MERGE_WORKGROUPS } from '../sort/adaptive.js';
import { FINISH, MERGE } from '../sort/kernels.js';
import {
  finishCapacity,
  finishShape,
  isLean,
  partitionShape,
  samplingShape,
  tileSize,
  upTo,
} from '../sort/shapes.js';
import type { Tuning } from '../sort/types.js';
import {
  BUCKET_TREE,
  CHUNK_JOB,
  FINISH_JOB,
  JOB_GRID,
  RADIX,
  RANGE_WORDS,
  SUBDIVIDE_JOB,
  TILE_JOB,
  TILE_WORDS,
  TREE_KEYS,
  TREE_WORDS,
} from './constants.js';
import { DIVIDE, PACK, RESAMPLE, SAMPLE, SUBDIVIDE } from './kernels.js';
import { type Chunking, gridOf, type Segmenting } from './segmenting.js';

export interface Buckets extends Chunking {
  /** Of buckets, and of parts. */
  readonly digitBits: readonly number[];
  /** The most buckets that a segment has. */
  readonly most: number;
}

/** How segments of up to `longest` keys become buckets, unless they take plain passes. */
export function bucketsOf(
  request: SortRequest,
  tuning: Tuning,
  limits: Limits,
  longest: number,
): Buckets | undefined {
  if (request.maxCount < tuning.adaptiveFrom) return;
  if (!adapts({ ...request, maxCount: longest }, { ...tuning, adaptiveFrom: 0 }, limits)) return;
  const [tile, capacity] = [tileSize(tuning), finishCapacity(tuning)];
  const partBits =
    request.digitBits?.[1] ?? (longest > RADIX * (RADIX / 2) * FULLEST_PART * capacity ? 8 : 7);
  // Tables of so many parts would pass a quarter of the data.
  if (partBits === 8 && isLean(request)) return;
  // With two workgroups' keys in a chunk, no segments have more chunks than those that are just too long for a piece.
  const keys = Math.max((capacity << partBits) / tuning.partsPerRange, longest / RADIX, 2 * capacity + 2);
  const chunkTiles = Math.ceil(keys / tile);
  const most = Math.ceil(longest / tile / chunkTiles);
  return {
    digitBits: request.digitBits ?? [most > RADIX / 2 ? 8 : 7, partBits],
    chunkTiles,
    most,
    // Only the first partition reads kept keys.
    wholeUpTo: request.keepKeys ? 0 : chunkTiles * tile,
  };
}

/** `tiles` bounds those of the first partition. */
export function addBuckets(sort: Segmenting, buckets: Buckets, tiles: Expression, chunks: Expression): void {
  const { builder, request, tuning, keyCount } = sort;
  const { limits } = builder;
  const [tile, capacity] = [tileSize(tuning), finishCapacity(tuning)];
  const parts = 2 ** buckets.digitBits[1];
  const recordWords = BUCKET_TREE + TREE_KEYS + sort.constants.WIDE * RADIX + parts;
  // Each column has a word for each tile, and one more. No segment has more buckets than tiles.
  const columnWords = buckets.most + 1;
  const bucketTiles = add(divide(keyCount, tile), chunks);
  // A part just over the capacity takes two ranges, and cuts a third short.
  const ranges = add(multiply(divideUp(keyCount, capacity), 3), chunks);
  const oversized = divideUp(keyCount, capacity);
  const workgroups = min(MERGE_WORKGROUPS, oversized);

  const words = (items: Expression, each: number) => builder.temporary(4 * each * highest(items));
  const bindings = {
    ...sort.bindings,
    spareKeys: builder.temporary(request.maxCount * keyBytes(request.keyType)),
    spareValues: sort.bindings.homeValues && words(request.maxCount, 1),
    columns: words(tiles, columnWords),
    trees: words(chunks, recordWords),
    tiles: words(bucketTiles, TILE_WORDS),
    rows: words(bucketTiles, parts),
    ranges: words(ranges, RANGE_WORDS),
    oversized: words(oversized, 2),
  };
  const own = { seed: SEED, parts, capacity, workgroups, columnWords, recordWords };
  const shaped = <Shape>(shape: Shape, workgroups: Expression) => ({
    constants: { ...sort.constants, TILE: tile, ...shape },
    parameters: { ...sort.parameters, ...own },
    bindings,
    workgroups,
  });
  const [dividing, subdividing] = buckets.digitBits.map((bits) =>
    partitionShape(1 + sort.constants.WIDE, tuning, limits, bits),
  );
  // Smaller workgroups than the sort's, as there can be thousands. Eight samples for each part are enough.
  const sampling = (size: number, bits: number) =>
    samplingShape({ ...limits, workgroupSize: upTo(size, limits) }, bits);
  const scheduled = (job: number) => ({ state: bindings.state, word: job + JOB_GRID });

  builder.when(atLeast(tiles, 1), () => {
    const first = { ...bindings, trees: words(chunks, TREE_WORDS) };
    builder.dispatch('sample', SAMPLE, {
      ...shaped(sampling(512, 8), chunks),
      bindings: first,
      indirect: gridOf(sort, CHUNK_JOB),
    });
    builder.dispatch('divide', DIVIDE, {
      ...shaped(dividing, tiles),
      bindings: first,
      indirect: gridOf(sort, TILE_JOB),
    });
  });
  // `resample` and `pack` write the state, so WebGPU lets them take no grid from it.
  builder.dispatch('resample', RESAMPLE, shaped(sampling(256, buckets.digitBits[1] - 1), chunks));
  builder.dispatch('subdivide', SUBDIVIDE, {
    ...shaped(subdividing, bucketTiles),
    indirect: scheduled(SUBDIVIDE_JOB),
  });
  builder.dispatch('pack', PACK, shaped({ WORKGROUP_SIZE: upTo(RADIX / 2, limits) }, chunks));
  builder.dispatch('finish', FINISH, {
    ...shaped(finishShape(tuning, limits), ranges),
    indirect: scheduled(FINISH_JOB),
  });
  builder.dispatch('merge', MERGE, shaped({ WORKGROUP_SIZE: upTo(512, limits) }, workgroups));
}
