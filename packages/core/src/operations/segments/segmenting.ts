import { keyBytes, keyOrder, type SortRequest } from '../../keys.js';
import type { Builder, Range } from '../../plan/builder.js';
import { divide, type Expression, highest, multiply } from '../../plan/expression.js';
import { addWholeJob } from '../job/plan.js';
import type { Sorted } from '../sort/plan.js';
import { finishShape, itemShape, longestChunk, scatterShape, tileSize, upTo } from '../sort/shapes.js';
import { digitShifts } from '../sort/sorting.js';
import type { Tuning } from '../sort/types.js';
import { CHUNK_JOB, JOB_GRID, PIECE_JOB, RADIX, STATE_WORDS, TILE_JOB } from './constants.js';
import { COUNT, PIECE, SCATTER, SPINE } from './kernels.js';

/** Every 32 keys of rows up to this length include the first of one, which the ranking by counting needs. */
const LONGEST_COUNTED = 32;
/** Enough count workgroups to fill a large GPU. */
const WANTED_CHUNKS = 512;

/** What `cut` tells the later kernels. Rows need none of it. */
export type Lists = Record<'heads' | 'pieces' | 'owners' | 'tileChunks', Range | undefined>;

export function countsRows({ keyType }: Pick<SortRequest, 'keyType'>, rowLength: number): boolean {
  return keyBytes(keyType) === 4 && rowLength <= LONGEST_COUNTED;
}

export function chunksOfPasses({ maxCount }: SortRequest, tuning: Tuning): Chunking {
  const wanted = Math.ceil(maxCount / tileSize(tuning) / WANTED_CHUNKS);
  return { chunkTiles: Math.min(longestChunk(tuning), Math.max(2, wanted)), wholeUpTo: 0 };
}

/** Long segments are cut into chunks of tiles. Those up to `wholeUpTo` have their chunk listed, and not their tiles. */
export interface Chunking {
  readonly chunkTiles: number;
  readonly wholeUpTo: number;
}

/** One sort of rows, or with a `rowLength` of 0 of listed segments, being planned. */
export function beginSegmenting(
  builder: Builder,
  request: SortRequest,
  tuning: Tuning,
  { keys, values, count }: Sorted,
  { chunkTiles, wholeUpTo }: Chunking,
  { rowLength, unit, lists }: { rowLength: number; unit: number; lists: Lists },
) {
  const state = builder.state(STATE_WORDS);
  const tile = tileSize(tuning);
  const homeKeys = request.keepKeys ? builder.temporary(request.maxCount * keyBytes(request.keyType)) : keys;
  return {
    builder,
    request,
    tuning,
    keyCount: rowLength ? multiply(divide(count.most, unit), rowLength) : count.most,
    constants: { ...itemShape(request), LISTED: Number(!rowLength), SURVEY: 0 },
    parameters: {
      ...keyOrder(request),
      count: count.most,
      job: addWholeJob(builder, count, state, tile),
      shift: 0,
      generate: Number(request.values === 'indices'),
      rowLength,
      unit,
      tile,
      chunkTiles,
      wholeUpTo,
      zero: 0,
    },
    bindings: { ...lists, state, givenKeys: keys, homeKeys, homeValues: values },
  };
}

export type Segmenting = ReturnType<typeof beginSegmenting>;

export function gridOf({ constants, bindings }: Segmenting, job: number) {
  return constants.LISTED ? { state: bindings.state, word: job + JOB_GRID } : undefined;
}

/** Sorts the segments that fit a finish workgroup. */
export function addPieces(sort: Segmenting, workgroups: Expression): void {
  const { builder, request, tuning, constants, parameters } = sort;
  const COUNTS = Number(countsRows(request, parameters.rowLength));
  const SORTS = constants.LISTED || 1 - COUNTS;
  builder.dispatch('pieces', PIECE, {
    ...sort,
    constants: { ...constants, ...finishShape(tuning, builder.limits), SEGMENTED: 1, COUNTS, SORTS },
    workgroups,
    indirect: gridOf(sort, PIECE_JOB),
  });
}

/** Sorts all longer segments side by side, in a stable pass for each digit. */
export function addLongPasses(sort: Segmenting, tiles: Expression, chunks: Expression): void {
  const { builder, request, tuning } = sort;
  const { givenKeys, homeKeys, homeValues } = sort.bindings;
  const keys = [homeKeys, builder.temporary(request.maxCount * keyBytes(request.keyType))];
  const values = [homeValues, homeValues && builder.temporary(request.maxCount * 4)];
  const rows = {
    chunkRows: builder.temporary(4 * RADIX * highest(chunks)),
    tileRows: builder.temporary(4 * RADIX * highest(tiles)),
  };
  const constants = {
    ...sort.constants,
    ...scatterShape(request, { ...tuning, spinelessUpTo: 0 }, builder.limits),
  };
  const shifts = digitShifts(request);
  // The keys have to end at home, and a repeated pass changes no order.
  if (shifts.length % 2) shifts.push(shifts[shifts.length - 1]);

  for (const [index, shift] of shifts.entries()) {
    const [from, to] = [index % 2, 1 - (index % 2)];
    const moved = {
      keysIn: index ? keys[from] : givenKeys,
      keysOut: keys[to],
      valuesIn: values[from],
      valuesOut: values[to],
    };
    const generate = index ? 0 : sort.parameters.generate;
    const pass = {
      constants,
      parameters: { ...sort.parameters, shift, generate, last: Number(index === shifts.length - 1) },
      bindings: { ...sort.bindings, ...rows, ...moved },
      workgroups: chunks,
      indirect: gridOf(sort, CHUNK_JOB),
    };
    builder.dispatch(`count ${index + 1}`, COUNT, {
      ...pass,
      constants: { ...constants, SLOTS: constants.DIVISION },
    });
    builder.dispatch(`spine ${index + 1}`, SPINE, {
      ...pass,
      constants: { ...constants, WORKGROUP_SIZE: upTo(RADIX, builder.limits) },
    });
    builder.dispatch(`scatter ${index + 1}`, SCATTER, {
      ...pass,
      workgroups: tiles,
      indirect: gridOf(sort, TILE_JOB),
    });
  }
}
