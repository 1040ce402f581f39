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
  subtract,
} from '../../plan/expression.js';
import {
  CHECK_BATCH,
  FINISH_JOB,
  FIT_SAMPLES,
  MAP_BINS,
  PREFIX_JOB,
  RADIX,
  RESCUE_JOB,
  SURVEY_JOB,
} from './constants.js';
import { BOUNDS, CHECK, FIT, SAMPLE } from './kernels.js';
import { addCopyHome, addFinish, addPass, addSkippingSort, digitShifts, jobAt, type Sort } from './plain.js';
import { bucketSamples, largestMeanBucket, sampleStride } from './sampling.js';
import { finishCapacity, upTo } from './shapes.js';
import { LONGEST_FINISH_DIVISION, tuningProblem } from './tuning.js';
import type { Tuning } from './types.js';

const WIDENINGS = [1, 1.5, 2, 3];

export function prefixPassesOf({ request, tuning }: Pick<Sort, 'request' | 'tuning'>): number {
  let passes = 1;
  while (passes < 3 && request.maxCount / RADIX ** passes > largestMeanBucket(tuning)) passes++;
  return tuning.prefixPasses || passes;
}

/** The decision and the finish together cost about a pass, so they have to replace two. */
export function adapts(sort: Pick<Sort, 'request' | 'tuning' | 'count'>): Expression {
  const { algorithm, adaptiveFrom } = sort.tuning;
  const saves = digitShifts(sort.request).length >= prefixPassesOf(sort) + 2;
  return algorithm === 'adaptive' && saves ? atLeast(sort.count, adaptiveFrom) : 0;
}

/** A wider finish is slower, but by less than the third prefix pass that it saves. */
export function widenFinish(request: SortRequest, tuning: Tuning, limits: Limits): Tuning {
  if (prefixPassesOf({ request, tuning }) < 3) return tuning;
  const wider = [tuning.finishDivision, LONGEST_FINISH_DIVISION].flatMap((finishDivision) =>
    WIDENINGS.map((factor) => ({
      ...tuning,
      finishDivision,
      finishWorkgroupSize: 32 * Math.ceil((factor * tuning.finishWorkgroupSize) / 32),
    })),
  );
  const suffices = (each: Tuning): boolean => {
    const sort = { request, tuning: each, count: request.maxCount };
    return prefixPassesOf(sort) < 3 && adapts(sort) === 1 && !tuningProblem(each, limits);
  };
  return wider.find(suffices) ?? tuning;
}

/** A few passes on the top digits, then a finish in workgroup memory. The plain sort stands by. */
export function addAdaptiveSort(sort: Sort): void {
  const { builder, request, tuning, count } = sort;
  const prefixPasses = prefixPassesOf(sort);
  const capacity = finishCapacity(tuning);
  // A range starts with the bucket around its cut, so it can be longer than the stride by up to a bucket.
  // The few that then overflow take two rounds, which costs less than leaving room in all. The room that is
  // left is 0.6 of a mean bucket, and a 64th of the capacity.
  const buckets = RADIX ** prefixPasses;
  const room = divide(add(multiply(count, 192), 5 * buckets * capacity), 320 * buckets);
  const rangeStride = subtract(capacity, min(Math.floor(capacity / 2), room));
  const ranges = divideUp(count, rangeStride);

  const stride = sampleStride(tuning);
  const samples = divide(count, stride);
  const fitted = min(samples, FIT_SAMPLES);
  // The check's counters get at most two samples each, on average.
  const counterBits = min(8 * prefixPasses, max(1, subtract(bitLength(subtract(max(samples, 1), 1)), 1)));
  const table = builder.temporary(4 * MAP_BINS);
  const bindings = {
    ...sort.memory,
    table,
    counters: builder.temporary(4 * 2 ** highest(counterBits)),
    sampled: builder.temporary(keyBytes(request.keyType) * highest(fitted)),
    keys: sort.arrays(0).keysIn,
  };
  const parameters = {
    ...sort.parameters,
    ...sort.whole,
    stride,
    counterBits,
    prefixPasses,
    rangeStride,
    capacity,
    adaptiveFrom: tuning.adaptiveFrom,
    bucketSamples: Math.floor(bucketSamples(tuning)),
  };
  const spread = (invocations: Expression, most: number) => {
    const WORKGROUP_SIZE = upTo(most, builder.limits);
    const workgroups = max(1, divideUp(invocations, WORKGROUP_SIZE));
    return { constants: { ...sort.constants, WORKGROUP_SIZE }, parameters, bindings, workgroups };
  };
  const mapped = { ...parameters, job: PREFIX_JOB };
  builder.dispatch('sample', SAMPLE, spread(max(fitted, powerOfTwo(counterBits)), 256));
  builder.dispatch('fit', FIT, spread(1, 1024));
  builder.dispatch('check', CHECK, { ...spread(divideUp(samples, CHECK_BATCH), 256), parameters: mapped });

  for (let index = 0; index < prefixPasses; index++) {
    const shift = 32 - 8 * (prefixPasses - index);
    addPass(sort, { index, table }, { job: PREFIX_JOB, shift, generate: index ? 0 : sort.whole.generate });
  }
  builder.dispatch('bounds', BOUNDS, {
    ...spread(ranges, 64),
    parameters: { ...mapped, generate: 0 },
    bindings: { ...bindings, keys: sort.arrays(prefixPasses).keysIn },
  });
  addFinish(sort, 'finish', { ...jobAt(FINISH_JOB), prefixPasses, rangeStride }, ranges);
  if (prefixPasses % 2) addCopyHome(sort, 'rescue', jobAt(RESCUE_JOB));
  addSkippingSort(sort, jobAt(SURVEY_JOB));
}
