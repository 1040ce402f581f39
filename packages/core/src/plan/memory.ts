import type { Limits } from '../device.js';
import type { Tuning } from '../tuning.js';
import { BARRIER_GROUP, RADIX } from './constants.js';

// Workgroup memory of the kernels, in 32-bit words.

/** Rows of digit counters in a scatter workgroup: one for each group, at the smallest width. */
export function counterRows(tuning: Tuning, limits: Limits): number {
  const width = tuning.ranking === 'subgroup' && limits.subgroups ? limits.subgroups.min : BARRIER_GROUP;
  return Math.ceil(tuning.workgroupSize / width);
}

export function tileSize(tuning: Tuning): number {
  return tuning.workgroupSize * tuning.partitionDivision;
}

/** The scatter's one array. The barrier ranking has a mask beside each counter. */
export function scatterArrayWords(tuning: Tuning, limits: Limits): number {
  const counters = counterRows(tuning, limits) * RADIX;
  const shared = Math.max(counters, tileSize(tuning)) + RADIX;
  return tuning.ranking === 'subgroup' ? shared : Math.max(shared, 2 * counters);
}

export function scatterWords(tuning: Tuning, limits: Limits): number {
  // The subgroup library keeps a few words of its own.
  return scatterArrayWords(tuning, limits) + (tuning.ranking === 'subgroup' ? 4 : 0);
}

/** The most keys that a finish workgroup sorts at once. */
export function finishCapacity(tuning: Tuning): number {
  return tuning.finishWorkgroupSize * tuning.finishDivision;
}

/** The most keys that are sorted in one dispatch. */
export function singleCapacity(tuning: Tuning): number {
  return Math.min(tuning.singleUpTo, finishCapacity(tuning));
}

export function finishWords(tuning: Tuning): number {
  return finishCapacity(tuning) + 96;
}
