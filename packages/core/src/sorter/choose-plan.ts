import type { Backend } from '../backend.js';
import type { Limits } from '../device.js';
import type { SortRequest } from '../keys.js';
import { widenFinish } from '../plan/adaptive.js';
import { maxPlanCount, planSort } from '../plan/plan-sort.js';
import type { Plan } from '../plan/types.js';
import { resolveTuning } from '../profile/resolve.js';
import type { TuningOptions, TuningSource } from '../sorter-types.js';
import { defaultTuning, type Tuning, tuningProblem } from '../tuning.js';
import { type RequestOptions, refuse, requestOf } from './options.js';
import { selfCheck, withoutSubgroups } from './self-check.js';

export interface ChosenPlan {
  readonly plan: Plan;
  readonly tuning: Tuning;
  readonly source: TuningSource;
}

/** The tuning that the largest sorts can always fall back on. It depends on no profile and no count. */
function largestTuning(request: SortRequest, limits: Limits, options: TuningOptions): Tuning {
  const base = defaultTuning({ ...request, maxCount: 2 ** 32 - 1 }, limits);
  const own = Object.entries(options.tuning ?? {}).filter(([, value]) => value !== undefined);
  const tuning = { ...base, ...Object.fromEntries(own) };
  return tuningProblem(tuning, limits) ? base : tuning;
}

/** Holds whichever way the self-check turns out, so that it need not wait for one. */
export function largestCount(backend: Backend, request: SortRequest, options: TuningOptions): number {
  const { limits } = backend.info;
  return Math.min(
    ...[limits, withoutSubgroups(limits)].map((candidate) =>
      maxPlanCount(request, largestTuning(request, candidate, options), candidate),
    ),
  );
}

export function maxSortCountOn(backend: Backend, options: RequestOptions): number {
  return largestCount(backend, requestOf(options), options);
}

/** Plans a request whose count is at most `largestCount`. */
export async function choosePlan(
  backend: Backend,
  request: SortRequest,
  options: TuningOptions,
): Promise<ChosenPlan> {
  const { ranking, reason } = await selfCheck(backend);
  const limits = ranking === 'subgroup' ? backend.info.limits : withoutSubgroups(backend.info.limits);
  if (ranking === 'barrier' && options.tuning?.ranking === 'subgroup') {
    refuse('INVALID_TUNING', `ranking is 'subgroup', but ${reason}; use 'barrier'`);
  }
  let { tuning, source } = resolveTuning(backend, request, limits, options);
  if (request.maxCount > maxPlanCount(request, tuning, limits)) {
    const base = { ...request, maxCount: 2 ** 32 - 1 };
    ({ tuning, source } = resolveTuning({}, base, limits, { tuning: options.tuning }));
  }
  return { plan: planSort(request, tuning, limits), tuning: widenFinish(request, tuning, limits), source };
}
