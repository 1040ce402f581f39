import type { Limits } from '../device.js';
import type { Tuning } from '../tuning.js';

// Workgroup memory of the kernels, in 32-bit words.

export const RADIX = 256;
/** The barrier ranking treats this many consecutive invocations as one group. */
export const BARRIER_GROUP = 32;

/** Rows of digit counters in a scatter workgroup: one for each group, at the smallest width. */
export function counterRows(tuning: Tuning, limits: Limits): number {
  const width = tuning.ranking === 'subgroup' && limits.subgroups ? limits.subgroups.min : BARRIER_GROUP;
  return Math.ceil(tuning.workgroupSize / width);
}

export function scatterWords(tuning: Tuning, limits: Limits): number {
  const counters = counterRows(tuning, limits) * RADIX;
  const shared = Math.max(counters, tuning.workgroupSize * tuning.partitionDivision) + RADIX;
  // The subgroup library keeps a few words of its own; the barrier ranking has a mask beside each counter.
  return tuning.ranking === 'subgroup' ? shared + 4 : Math.max(shared, 2 * counters);
}

export function finishWords(tuning: Tuning): number {
  return tuning.finishWorkgroupSize * tuning.finishDivision + 128;
}
