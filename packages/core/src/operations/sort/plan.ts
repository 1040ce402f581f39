import type { Limits } from '../../device.js';
import { keyBytes, keyOrder, type SortRequest } from '../../keys.js';
import { type Builder, buildPlan, type Count, type Range } from '../../plan/builder.js';
import { atLeast, atMost, divideUp, highest, max, min, multiply } from '../../plan/expression.js';
import type { Plan } from '../../plan/plan.js';
import { addWholeJob } from '../job/plan.js';
import { adapts, addAdaptiveSort, widenFinish } from './adaptive.js';
import { RADIX, ROW_BATCH, STATE_WORDS } from './constants.js';
import { addFinish, addPlainSort, addSkippingSort, type Sort, skips } from './plain.js';
import {
  finishCapacity,
  isSpineless,
  itemShape,
  longestChunk,
  passShapes,
  SPINELESS_CHUNKS,
  tileSize,
} from './shapes.js';
import type { Tuning } from './types.js';

/** Enough count workgroups to fill a large GPU. Beyond that, longer chunks keep the spine short. */
const WANTED_CHUNKS = 256;

export interface Sorted {
  readonly keys: Range;
  readonly values?: Range;
  readonly count: Count;
}

function beginSort(builder: Builder, request: SortRequest, tuning: Tuning, sorted: Sorted): Sort {
  const { maxCount, keyType } = request;
  const count = max(1, sorted.count.most);
  const tile = tileSize(tuning);
  const tiles = divideUp(count, tile);
  const wanted = isSpineless(request, tuning) ? SPINELESS_CHUNKS : WANTED_CHUNKS;
  const chunkTiles = min(longestChunk(tuning), divideUp(tiles, wanted));
  const mostChunks = highest(min(tiles, max(wanted, divideUp(tiles, longestChunk(tuning)))));
  const mostCuts = adapts({ request, tuning, count })
    ? Math.ceil((2 * maxCount) / finishCapacity(tuning))
    : 0;

  const state = builder.state(STATE_WORDS);
  const job = addWholeJob(builder, sorted.count, state, tile);
  const keys = [sorted.keys, builder.temporary(maxCount * keyBytes(keyType))];
  const values = sorted.values ? [sorted.values, builder.temporary(maxCount * 4)] : [];
  const memory = {
    state,
    // A scatter with no spine reads whole batches of rows.
    chunkRows: builder.temporary(4 * RADIX * Math.ceil(mostChunks / ROW_BATCH) * ROW_BATCH),
    tileRows: builder.temporary(4 * RADIX * highest(tiles)),
    findings: builder.temporary(8 * mostChunks),
    cuts: builder.temporary(8 * (mostCuts + 1)),
  };
  const moves = [0, 1].map((from) => ({
    ...memory,
    keysIn: keys[from],
    keysOut: keys[1 - from],
    valuesIn: values[from],
    valuesOut: values[1 - from],
  }));
  return {
    builder,
    request,
    tuning,
    count,
    tiles,
    chunks: divideUp(tiles, chunkTiles),
    whole: { job, shift: 0, generate: Number(request.values === 'indices') },
    constants: itemShape(request),
    shapes: [0, 1].map((prefix) => passShapes(request, tuning, builder.limits, prefix)),
    parameters: { ...keyOrder(request), count, tile, chunkTiles },
    memory,
    arrays: (move) => moves[move % 2],
  };
}

/** Sorts in place. The request's `maxCount` bounds the count. */
export function addSort(builder: Builder, request: SortRequest, given: Tuning, sorted: Sorted): void {
  const tuning = widenFinish(request, given, builder.limits);
  builder.when(atLeast(sorted.count.most, 1), () => {
    const sort = beginSort(builder, request, tuning, sorted);
    const { count, whole } = sort;
    const addPasses = () =>
      builder.when(
        skips(sort),
        () => addSkippingSort(sort, whole),
        () => addPlainSort(sort),
      );
    builder.when(
      atMost(count, Math.min(tuning.singleUpTo, finishCapacity(tuning))),
      () => addFinish(sort, 'single', { ...whole, prefixPasses: 0, rangeStride: count }, 1),
      () => builder.when(adapts(sort), () => addAdaptiveSort(sort), addPasses),
    );
  });
}

export function planSort(request: SortRequest, tuning: Tuning, limits: Limits): Plan {
  return buildPlan(limits, request.maxCount, (builder) => {
    const { count } = builder;
    const array = (name: string, bytes: number) =>
      builder.array(name, { access: 'write', size: multiply(count.most, bytes) });
    const keys = array('keys', keyBytes(request.keyType));
    const values = request.values === 'none' ? undefined : array('values', 4);
    addSort(builder, request, tuning, { keys, values, count });
  });
}
