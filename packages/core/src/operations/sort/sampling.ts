import { GOLDEN } from './constants.js';
import { finishCapacity } from './shapes.js';
import type { Tuning } from './types.js';

/** A bucket that just fits a finish workgroup gets at least this many samples. */
const SAMPLES_PER_CAPACITY = 30;
/** A larger finish gets more of them, so that its buckets may be fuller. */
const LONGEST_STRIDE = 128;
/** The fitted map leaves some buckets of skewed keys this much fuller than the mean. */
const UNEVENNESS = 1.4;

export function sampleStride(tuning: Tuning): number {
  return Math.min(LONGEST_STRIDE, Math.floor(finishCapacity(tuning) / SAMPLES_PER_CAPACITY));
}

/** A bucket with more samples than this may well overflow: one that just fits has a standard deviation more. */
export function bucketSamples(tuning: Tuning): number {
  const fitting = finishCapacity(tuning) / sampleStride(tuning);
  return fitting - Math.sqrt(fitting);
}

/** Up to this mean, the sample's noise seldom refuses a sort. The root of a count has a deviation of a half. */
export function largestMeanBucket(tuning: Tuning): number {
  return (sampleStride(tuning) * (Math.sqrt(bucketSamples(tuning)) - 4.5 / 2) ** 2) / UNEVENNESS;
}

/** The key that the kernels read for sample number `sample`. Tests use it to fool them. */
export function samplePosition(sample: number, tuning: Tuning): number {
  const stride = sampleStride(tuning);
  const hash = Math.imul(sample, GOLDEN);
  return sample * stride + (((Math.imul(hash ^ (hash >>> 15), GOLDEN) >>> 16) * stride) >>> 16);
}
