import type { Tuning } from '../tuning.js';
import { GOLDEN } from './constants.js';
import { finishCapacity } from './memory.js';

/** A bucket that just fits a finish workgroup gets this many samples. */
export const SAMPLES_PER_CAPACITY = 30;

export function sampleStride(tuning: Tuning): number {
  return Math.max(1, Math.floor(finishCapacity(tuning) / SAMPLES_PER_CAPACITY));
}

/** The key that the sample kernel reads for sample number `sample`. Tests use it to fool the kernel. */
export function samplePosition(sample: number, tuning: Tuning): number {
  const stride = sampleStride(tuning);
  const hash = Math.imul(sample, GOLDEN);
  return sample * stride + (((Math.imul(hash ^ (hash >>> 15), GOLDEN) >>> 16) * stride) >>> 16);
}
