// Segments that fit a finish workgroup are packed into pieces, and move once. Longer ones take the sample sort
// together, or plain passes.
import type { Limits } from '../../device.js';
import type { SortRequest } from '../../keys.js';
import { type Builder, buildPlan, type Count, type Range } from '../../plan/builder.js';
import {
  add,
  atLeast,
  divide,
  divideUp,
  type Expression,
  highest,
  max,
  min,
  multiply,
  select,
  variable,
} from '../../plan/expression.js';
import type { Plan } from '../../plan/plan.js';
import { addWholeJob } from '../job/plan.js';
import { addPacking, addWidening } from '../narrow/plan.js';
import { argumentsOfSort, type Sorted } from '../sort/plan.js';
import { finishCapacity, tileSize, upTo } from '../sort/shapes.js';
import type { Tuning } from '../sort/types.js';
import { addBuckets, bucketsOf } from './buckets.js';
import { JOB_WORDS } from './constants.js';
import { CLEAR, CUT, SURVEY } from './kernels.js';
import type { SegmentedRequest } from './options.js';
import { addLongPasses, addPieces, beginSegmenting, chunksOfPasses } from './segmenting.js';

/** The pieces in a stretch of `cut`. Short segments leave each a little room, so a whole number would end in a sliver. */
const STRETCH_PIECES = 3.75;
/** For kernels that loop over a whole array. */
const MOST_WORKGROUPS = 1024;
const NO_LISTS = { heads: undefined, pieces: undefined, owners: undefined, tileChunks: undefined };

/** Sorts each row in place. There is one for each `unit` of the count; the request's `maxCount` bounds their keys. */
export function addRowSort(
  builder: Builder,
  request: SortRequest & { readonly rowLength: number },
  tuning: Tuning,
  sorted: Sorted,
  unit = request.rowLength,
): void {
  const { rowLength } = request;
  const rows = divide(sorted.count.most, unit);
  builder.when(atLeast(rows, 1), () => {
    const buckets = bucketsOf(request, tuning, builder.limits, rowLength);
    const chunking = buckets ?? chunksOfPasses(request, tuning);
    const sort = beginSegmenting(builder, request, tuning, sorted, chunking, {
      rowLength,
      unit,
      lists: NO_LISTS,
    });
    const together = Math.floor(finishCapacity(tuning) / rowLength);
    if (together) return addPieces(sort, divideUp(rows, together));
    const tiles = Math.ceil(rowLength / tileSize(tuning));
    const chunks = multiply(rows, Math.ceil(tiles / chunking.chunkTiles));
    if (!buckets) return addLongPasses(sort, multiply(rows, tiles), chunks);
    // Only the jobs: rows have no heads.
    builder.dispatch('clear', CLEAR, {
      constants: { WORKGROUP_SIZE: 1 },
      parameters: { headWords: 0, workgroups: 1 },
      bindings: { ...sort.bindings, heads: builder.temporary(4) },
      workgroups: 1,
    });
    addBuckets(sort, buckets, rowLength > buckets.wholeUpTo ? multiply(rows, tiles) : 0, chunks);
  });
}

function addSegmentSort(
  builder: Builder,
  request: SortRequest,
  tuning: Tuning,
  sorted: Sorted,
  { segments, segmentCount }: { segments: Range; segmentCount: Count },
): void {
  const count = sorted.count.most;
  const [capacity, tile] = [finishCapacity(tuning), tileSize(tuning)];
  const stretch = STRETCH_PIECES * capacity;
  const stretches = divideUp(count, stretch);
  const long = min(segmentCount.most, divide(count, capacity + 1));
  // Within a stretch, any two neighbours together are too large for one piece.
  const pieces = min(segmentCount.most, add(divide(multiply(count, 2), capacity), stretches));
  const buckets = bucketsOf(request, tuning, builder.limits, request.maxCount);
  const chunking = buckets ?? chunksOfPasses(request, tuning);
  // Each long segment can end in a partial tile, and in a partial chunk.
  const tiled = min(long, divide(count, chunking.wholeUpTo + 1));
  const tiles = select(atLeast(tiled, 1), add(divide(count, tile), tiled), 0);
  const mostChunks = add(divide(count, tile * chunking.chunkTiles), long);
  const chunks = buckets ? min(mostChunks, divide(count, capacity + 1)) : mostChunks;
  const headWords = add(divideUp(count, 32), 1);

  const words = (items: Expression, each: number) =>
    builder.temporary(4 * each * Math.max(1, highest(items)));
  const lists = {
    heads: words(headWords, 1),
    pieces: words(pieces, 2),
    owners: words(chunks, 4),
    tileChunks: words(tiles, 1),
  };
  const sort = beginSegmenting(builder, request, tuning, sorted, chunking, { rowLength: 0, unit: 1, lists });
  const segmentState = builder.state(JOB_WORDS);
  const segmentJob = addWholeJob(builder, segmentCount, segmentState, 1);
  const INDICES = sort.parameters.generate;
  const over = (items: Expression, size: number, most = MOST_WORKGROUPS) => {
    const WORKGROUP_SIZE = upTo(size, builder.limits);
    const workgroups = min(most, max(1, divideUp(items, WORKGROUP_SIZE)));
    const own = { segmentCount: segmentCount.most, segmentJob, headWords, workgroups, stretch, capacity };
    return {
      constants: { WORKGROUP_SIZE, INDICES },
      parameters: { ...sort.parameters, ...own },
      bindings: { ...sort.bindings, ...lists, segments, segmentState },
      workgroups,
    };
  };
  builder.dispatch('clear', CLEAR, over(headWords, 256));
  builder.dispatch('survey', SURVEY, over(max(segmentCount.most, multiply(count, INDICES)), 256));
  builder.dispatch('cut', CUT, over(stretches, 32, highest(stretches)));
  builder.when(atLeast(pieces, 1), () => addPieces(sort, pieces));
  builder.when(atLeast(long, 1), () =>
    buckets ? addBuckets(sort, buckets, tiles, chunks) : addLongPasses(sort, tiles, chunks),
  );
}

export function planSegmentedSort(request: SegmentedRequest, tuning: Tuning, limits: Limits): Plan {
  return buildPlan(limits, request.maxCount, (builder) => {
    const { narrow, rowLength, maxSegments = 0 } = request;
    const given = argumentsOfSort(builder, request);
    const count = given.count.most;
    const whenAny = (sort: (request: SortRequest, sorted: Sorted) => void) =>
      builder.when(atLeast(count, 1), () => {
        if (!narrow) return sort(request, given);
        const keys = builder.temporary(4 * request.maxCount);
        addWidening(builder, narrow, given.keys, keys);
        sort({ ...request, narrow: undefined, keepKeys: false }, { ...given, keys });
        if (!request.keepKeys)
          addPacking(builder, narrow, keys, given.keys, { unit: 1, each: 1, most: count });
      });
    if (rowLength)
      return whenAny((own, sorted) => addRowSort(builder, { ...own, rowLength }, tuning, sorted));

    const word = builder.word('segmentCount', { access: 'read', size: 4, optional: true });
    const most = select(word.given, maxSegments, variable('segmentCount', 0, maxSegments));
    const segments = builder.array('segments', { access: 'read', size: multiply(add(most, 1), 4) });
    whenAny((own, sorted) =>
      addSegmentSort(builder, own, tuning, sorted, { segments, segmentCount: { most, word } }),
    );
  });
}
