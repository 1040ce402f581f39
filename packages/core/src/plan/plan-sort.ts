import type { Limits } from '../device.js';
import { keyBytes, type SortRequest } from '../keys.js';
import type { Tuning } from '../tuning.js';
import { adapts, addAdaptiveSort, widenFinish } from './adaptive.js';
import { STATE_WORDS } from './constants.js';
import { gridSide, kernelsFor } from './kernels.js';
import { layoutOf } from './layout.js';
import { singleCapacity } from './memory.js';
import { addPlainSort, addSkippingSort, skips } from './plain.js';
import { beginSort, type Setting, type Step } from './steps.js';
import type { Count, Plan } from './types.js';

/** Kernels index with 32 bits, and round a count up to whole chunks. */
const MAX_COUNT = 0xfff00000;

function stepsFor(setting: Setting, count: Count): Step[] {
  const sort = beginSort(setting, count);
  const { tuning, kernels, whole: job, generate } = sort;
  if (typeof count !== 'number') {
    const counts = { buffer: 'count', offset: 0, size: 4 * count.word + 4 } as const;
    sort.add('setup', kernels.setup, [counts], { base: count.word }, 1);
  }
  if (sort.count <= singleCapacity(tuning)) {
    const parameters = { job, generate, rangeStride: sort.count };
    sort.add('single', kernels.finish, [sort.work, ...sort.arrays(0)], parameters, 1);
  } else if (adapts(sort)) addAdaptiveSort(sort);
  else if (skips(sort)) addSkippingSort(sort, { job, generate });
  else addPlainSort(sort);
  return sort.steps;
}

/** The tuning must suit the limits, and `maxCount` be from 1 to `maxPlanCount`. */
export function planSort(request: SortRequest, given: Tuning, limits: Limits): Plan {
  const tuning = widenFinish(request, given, limits);
  const layout = layoutOf(request, tuning, limits);
  const setting = { request, tuning, limits, layout, kernels: kernelsFor(request, tuning, limits) };
  // A smaller count takes a subset of the largest one's steps, or else the single dispatch.
  const [setup, ...largest] = stepsFor(setting, { word: 0 });
  const all = [setup, ...stepsFor(setting, 1).filter(({ stage }) => stage === 'single'), ...largest];
  const kernels = [...new Set(all.map((step) => step.kernel))];
  return {
    scratchSize: layout.size,
    stateSize: STATE_WORDS * 4,
    kernels,
    stages: [...new Set(all.map((step) => step.stage))],
    dispatches: (count) =>
      (count ? stepsFor(setting, count) : []).map((step) => ({
        ...step,
        kernel: kernels.indexOf(step.kernel),
      })),
  };
}

export function maxPlanCount(request: SortRequest, tuning: Tuning, limits: Limits): number {
  const bindingSize = Math.min(limits.bindingSize, limits.bufferSize);
  const fits = (maxCount: number): boolean => {
    const { workSize, size } = layoutOf({ ...request, maxCount }, tuning, limits);
    // Kernels reach the work area through 31-bit offsets.
    return workSize <= Math.min(bindingSize, 2 ** 31) && size <= limits.bufferSize;
  };
  // No workgroup takes fewer than 32 keys.
  let high = Math.min(
    MAX_COUNT,
    Math.floor(bindingSize / keyBytes(request.keyType)),
    32 * gridSide(limits) ** 3,
  );
  let low = 0;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
