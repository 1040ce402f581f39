import type { Limits } from '../device.js';
import type { SortRequest } from '../keys.js';
import { LONGEST_FINISH_DIVISION, type Tuning, tuningProblem } from '../tuning.js';
import {
  CHECK_BATCH,
  FINISH_JOB,
  FIT_SAMPLES,
  PREFIX_JOB,
  RADIX,
  RESCUE_JOB,
  SURVEY_JOB,
} from './constants.js';
import { counterBitsFor } from './layout.js';
import { finishCapacity } from './memory.js';
import { digitShifts } from './parameters.js';
import { addCopyHome, addPass, addSkippingSort } from './plain.js';
import { bucketSamples, largestMeanBucket, sampleStride } from './sampling.js';
import type { Setting, Sort } from './steps.js';
import type { Kernel } from './types.js';

const WIDENINGS = [1, 1.5, 2, 3];

function prefixPassesOf({ request, tuning }: Pick<Setting, 'request' | 'tuning'>): number {
  let passes = 1;
  while (passes < 3 && request.maxCount / RADIX ** passes > largestMeanBucket(tuning)) passes++;
  return tuning.prefixPasses || passes;
}

/** The decision and the finish together cost about a pass, so they have to replace two. */
export function adapts(sort: Pick<Sort, 'request' | 'tuning' | 'count'>): boolean {
  const { algorithm, adaptiveFrom } = sort.tuning;
  const saves = digitShifts(sort.request).length >= prefixPassesOf(sort) + 2;
  return algorithm === 'adaptive' && sort.count >= adaptiveFrom && saves;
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
    return prefixPassesOf(sort) < 3 && adapts(sort) && !tuningProblem(each, limits);
  };
  return wider.find(suffices) ?? tuning;
}

function workgroupsFor(invocations: number, kernel: Kernel): number {
  return Math.max(1, Math.ceil(invocations / kernel.constants.WORKGROUP_SIZE));
}

/** Samples the keys, fits the map, and schedules either the prefix passes or the plain sort. */
function addDecision(sort: Sort, prefixPasses: number, rangeStride: number): void {
  const { kernels, work, tuning, generate } = sort;
  const stride = sampleStride(tuning);
  const samples = Math.floor(sort.count / stride);
  const counterBits = Math.min(8 * prefixPasses, counterBitsFor(samples));
  const shared = { stride, counterBits, prefixPasses, rangeStride, generate, base: sort.layout.sample };
  const whole = { ...shared, job: sort.whole };
  const invocations = Math.max(Math.min(samples, FIT_SAMPLES), 2 ** counterBits);
  const keys = sort.arrays(0)[0];
  sort.add('sample', kernels.sample, [work, keys], whole, workgroupsFor(invocations, kernels.sample));
  sort.add('fit', kernels.fit, [work], { ...whole, threshold: tuning.adaptiveFrom }, 1);
  const check = { ...shared, job: PREFIX_JOB, threshold: Math.floor(bucketSamples(tuning)) };
  sort.add('check', kernels.check, [work, keys], check, workgroupsFor(samples / CHECK_BATCH, kernels.check));
}

/** A few passes on the top digits, then a finish in workgroup memory. The plain sort stands by. */
export function addAdaptiveSort(sort: Sort): void {
  const { kernels, work } = sort;
  const prefixPasses = prefixPassesOf(sort);
  const capacity = finishCapacity(sort.tuning);
  // A range starts with the bucket around its cut, so it can be longer than the stride by up to a bucket.
  // The few that then overflow take two rounds, which costs less than leaving room in all.
  const meanBucket = sort.count / RADIX ** prefixPasses;
  const rangeStride = capacity - Math.floor(Math.min(capacity / 2, 0.6 * meanBucket + capacity / 64));
  const ranges = Math.ceil(sort.count / rangeStride);

  addDecision(sort, prefixPasses, rangeStride);
  for (let index = 0; index < prefixPasses; index++) {
    const shift = 32 - 8 * (prefixPasses - index);
    addPass(sort, { index, prefix: true }, { job: PREFIX_JOB, shift, generate: index ? 0 : sort.generate });
  }
  const bounds = { job: PREFIX_JOB, prefixPasses, rangeStride, threshold: capacity };
  const keys = sort.arrays(prefixPasses)[0];
  sort.add('bounds', kernels.bounds, [work, keys], bounds, workgroupsFor(ranges, kernels.bounds));
  const inSpare = prefixPasses % 2;
  const finish = inSpare ? kernels.finishFromSpare : kernels.finish;
  sort.addWide('finish', finish, [work, ...sort.arrays(0)], { ...bounds, job: FINISH_JOB }, ranges);
  if (inSpare) addCopyHome(sort, 'rescue', { job: RESCUE_JOB });
  addSkippingSort(sort, { job: SURVEY_JOB });
}
