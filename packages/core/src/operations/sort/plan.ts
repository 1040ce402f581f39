import type { Limits } from '../../device.js';
import { keyOrder, type SortRequest, sizeOfKeys } from '../../keys.js';
import { type Builder, buildPlan, type Count, type Range } from '../../plan/builder.js';
import { atLeast, atMost, highest, max, multiply } from '../../plan/expression.js';
import type { Plan } from '../../plan/plan.js';
import { addWholeJob } from '../job/plan.js';
import { adapts, addAdaptiveSort, widenFinish } from './adaptive.js';
import { STATE_WORDS } from './constants.js';
import { SINGLE } from './kernels.js';
import { addPlainSort } from './plain.js';
import { finishCapacity, finishShape, itemShape, tileSize } from './shapes.js';
import type { Sort } from './sorting.js';
import type { Tuning } from './types.js';

export interface Sorted {
  readonly keys: Range;
  readonly values?: Range;
  readonly count: Count;
}

/** `single` is among the slowest kernels to compile, and a larger sorter seldom gets a count that it could take. */
const LARGEST_WITH_SINGLE = 2 ** 20;

function beginSort(builder: Builder, request: SortRequest, tuning: Tuning, sorted: Sorted): Sort {
  const { maxCount } = request;
  const roomForKeys = () => builder.temporary(highest(sizeOfKeys(request, maxCount)));
  const count = max(1, sorted.count.most);
  const tile = tileSize(tuning);
  const state = builder.state(STATE_WORDS);
  const job = addWholeJob(builder, sorted.count, state, tile);
  return {
    builder,
    request,
    tuning,
    count,
    whole: { job, shift: 0, generate: Number(request.values === 'indices') },
    constants: itemShape(request),
    parameters: { ...keyOrder(request), count, tile },
    memory: {
      state,
      givenKeys: sorted.keys,
      homeKeys: request.keepKeys ? roomForKeys() : sorted.keys,
      homeValues: sorted.values,
      spareKeys: roomForKeys(),
      spareValues: sorted.values && builder.temporary(maxCount * 4),
    },
  };
}

function addSingle(sort: Sort): void {
  sort.builder.dispatch('single', SINGLE, {
    constants: { ...sort.constants, ...finishShape(sort.tuning, sort.builder.limits) },
    parameters: { ...sort.parameters, ...sort.whole, zero: 0 },
    bindings: sort.memory,
    workgroups: 1,
  });
}

/** The request, with only those counts that take plain passes. */
export function plainPart(request: SortRequest, tuning: Tuning, limits: Limits): SortRequest {
  return adapts(request, tuning, limits) ? { ...request, maxCount: tuning.adaptiveFrom - 1 } : request;
}

/** Sorts in place, or with `keepKeys` the values alone. The request's `maxCount` bounds the count. */
export function addSort(builder: Builder, request: SortRequest, given: Tuning, sorted: Sorted): void {
  const tuning = widenFinish(request, given, builder.limits);
  const plain = plainPart(request, tuning, builder.limits);
  // Only the passes move narrow keys.
  const hasSingle = !request.narrow && request.maxCount <= LARGEST_WITH_SINGLE;
  const single = hasSingle ? Math.min(tuning.singleUpTo, finishCapacity(tuning)) : 0;
  builder.when(atLeast(sorted.count.most, 1), () => {
    const sort = beginSort(builder, request, tuning, sorted);
    const addLarger = () =>
      builder.when(
        plain.maxCount > single ? atMost(sort.count, plain.maxCount) : 0,
        () => addPlainSort({ ...sort, request: plain }),
        () => addAdaptiveSort(sort),
      );
    builder.when(atMost(sort.count, single), () => addSingle(sort), addLarger);
  });
}

/** The caller's arrays and count. */
export function argumentsOfSort(builder: Builder, request: SortRequest): Sorted {
  const { count } = builder;
  const access = request.keepKeys ? 'read' : 'write';
  const keys = builder.array('keys', { access, size: sizeOfKeys(request, count.most) });
  if (request.values === 'none') return { keys, count };
  return { keys, values: builder.array('values', { access: 'write', size: multiply(count.most, 4) }), count };
}

export function planSort(request: SortRequest, tuning: Tuning, limits: Limits): Plan {
  return buildPlan(limits, request.maxCount, (builder) =>
    addSort(builder, request, tuning, argumentsOfSort(builder, request)),
  );
}
