import type { RunnerBackend } from '../backend.js';
import { refuse } from '../checks.js';
import { type Limits, withoutSubgroups } from '../device.js';
import type { Operation, Request, TuningOptions, TuningSource } from '../operation.js';
import type { Facts } from '../plan/expression.js';
import { dispatchesOf, type Plan, planFits } from '../plan/plan.js';
import { callerParameters, tuningFor } from '../profile/resolve.js';
import { checkKernels, compileAll } from './self-check.js';

/** Kernels index with 32 bits, and round a count up to whole tiles. */
export const MAX_COUNT = 0xfff00000;

/** Enough for a few host-array sorts in turn, each of which asks for three. */
const REMEMBERED_PLANS = 32;

const plans = new Map<string, Plan>();

/** Building a plan takes longer than a small sort does. */
function planOf<Wanted extends Request, Tuning extends object>(
  operation: Operation<Wanted, Tuning>,
  ...setting: [Wanted, Tuning, Limits]
): Plan {
  const key = JSON.stringify([operation.noun, setting]);
  if (plans.size > REMEMBERED_PLANS) plans.clear();
  const plan = plans.get(key) ?? operation.plan(...setting);
  plans.set(key, plan);
  return plan;
}

/** The largest `maxCount`, up to `most`, whose plan fits the device. */
export function largestPlanned<Wanted extends Request, Tuning extends object>(
  operation: Operation<Wanted, Tuning>,
  request: Wanted,
  tuning: Tuning,
  limits: Limits,
  most = MAX_COUNT,
): number {
  const fits = (maxCount: number) =>
    planFits(planOf(operation, { ...request, maxCount }, tuning, limits), limits);
  if (!most || (most <= MAX_COUNT && fits(most))) return most;
  let [low, high] = [0, MAX_COUNT];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return Math.min(low, most);
}

/**
 * With the tuning that the largest requests can always fall back on, which depends on no profile and no count.
 * It holds whichever way the self-check turns out, so that it need not wait for one.
 */
export function largestCount<Wanted extends Request, Tuning extends object>(
  operation: Operation<Wanted, Tuning>,
  { info }: RunnerBackend,
  request: Wanted,
  options: TuningOptions<Tuning>,
  most?: number,
): number {
  const own = callerParameters(options);
  return Math.min(
    ...[info.limits, withoutSubgroups(info.limits)].map((limits) => {
      const base = operation.defaultTuning({ ...request, maxCount: MAX_COUNT }, limits, own);
      const tuning = { ...base, ...own };
      return largestPlanned(
        operation,
        request,
        operation.tuningProblem(tuning, limits) ? base : tuning,
        limits,
        most,
      );
    }),
  );
}

/** The devices whose subgroups have had their verdict. */
const judged = new WeakSet<object>();

export interface Prepared<Tuning> {
  readonly plan: Plan;
  readonly tuning: Tuning;
  readonly source: TuningSource;
}

/** A tuning whose plan does not fit gives way to that of the largest requests. */
export function tuneAndPlan<Wanted extends Request, Tuning extends object>(
  operation: Operation<Wanted, Tuning>,
  backend: RunnerBackend,
  request: Wanted,
  options: TuningOptions<Tuning>,
  limits: Limits,
): Prepared<Tuning> {
  let { tuning, source } = tuningFor(operation, backend, request, limits, options);
  let plan = planOf(operation, request, tuning, limits);
  if (!planFits(plan, limits)) {
    const largest = { ...request, maxCount: MAX_COUNT };
    ({ tuning, source } = tuningFor(operation, {}, largest, limits, { tuning: options.tuning }));
    plan = planOf(operation, request, tuning, limits);
  }
  return { plan, tuning: operation.inForce?.(request, tuning, limits) ?? tuning, source };
}

/**
 * Tunes and plans a request whose count is at most `largestCount`, and checks the kernels on the device: those of
 * the `calls` where they are known, or else all. Where kernels with subgroups fail, it plans again with none.
 */
export async function prepare<Wanted extends Request, Tuning extends object>(
  operation: Operation<Wanted, Tuning>,
  backend: RunnerBackend,
  request: Wanted,
  options: TuningOptions<Tuning>,
  calls?: readonly Facts[],
): Promise<Prepared<Tuning>> {
  const planWith = (limits: Limits) => {
    const { plan, tuning, source } = tuneAndPlan(operation, backend, request, options, limits);
    const used = calls?.flatMap((facts) => dispatchesOf(plan, facts).map(({ kernel }) => kernel));
    const kernels = plan.kernels.filter((_, index) => used?.includes(index) ?? true);
    return { plan, tuning, source, kernels };
  };

  const verdict = operation.subgroupFault?.(backend);
  // Nearly every driver passes, so the first plan's kernels compile meanwhile. Any failure shows again below.
  const compileAhead = async () => compileAll(backend, planWith(backend.info.limits).kernels);
  if (verdict && !judged.has(backend)) compileAhead().catch(() => {});
  let subgroupFault = await verdict;
  if (verdict) judged.add(backend);
  for (;;) {
    const limits = subgroupFault ? withoutSubgroups(backend.info.limits) : backend.info.limits;
    for (const [name, value] of Object.entries(callerParameters(options))) {
      if (
        subgroupFault &&
        value === 'subgroup' &&
        operation.parameters[name as keyof Tuning]?.kind === 'ranking'
      ) {
        refuse('INVALID_TUNING', `${name} is 'subgroup', but ${subgroupFault}; use 'barrier'`);
      }
    }
    const { kernels, ...prepared } = planWith(limits);
    const fault = await checkKernels(backend, kernels, operation.trials(request, prepared.tuning, limits));
    if (!fault) return prepared;
    if (!kernels.some(({ usesSubgroups }) => usesSubgroups)) {
      refuse(
        'DRIVER_FAULT',
        `This driver failed the ${operation.noun}'s self-check (${fault}); update it, or use another device`,
      );
    }
    subgroupFault = `the driver failed the ${operation.noun}'s self-check (${fault})`;
  }
}
