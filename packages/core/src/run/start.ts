// How a runner comes by its kernels: all before it exists, or a few then and the rest while it works.
import type { RunnerBackend } from '../backend.js';
import { type Limits, withoutSubgroups } from '../device.js';
import type { Operation, Request, TuningOptions } from '../operation.js';
import { type Plan, planFits } from '../plan/plan.js';
import { type Prepared, prepare, tuneAndPlan } from './prepare.js';

declare function setTimeout(callback: (value: unknown) => void): { unref?(): void };

export interface Started<Tuning> {
  /** All that can come into force. They take the same arguments, and have their common stages in one order. */
  readonly plans: readonly Plan[];
  /** The plan of the next call. Its kernels have passed their trials. */
  inForce: { readonly plan: Plan; readonly pipelines: readonly unknown[] };
  /** The plan that stays, or until its trials the one that is expected to. */
  final: Prepared<Tuning>;
  /** Brings the final plan into force now. */
  hurry?(): Promise<void>;
  /** Does so by and by, unless the runner is destroyed first. It never rejects. */
  proceed?(destroyed: () => boolean): Promise<void>;
}

export type Start<Wanted extends Request, Tuning extends object> = (
  operation: Operation<Wanted, Tuning>,
  backend: RunnerBackend,
  request: Wanted,
  options: TuningOptions<Tuning>,
) => Promise<Started<Tuning>>;

export async function startInFull<Wanted extends Request, Tuning extends object>(
  operation: Operation<Wanted, Tuning>,
  backend: RunnerBackend,
  request: Wanted,
  options: TuningOptions<Tuning>,
): Promise<Started<Tuning>> {
  const final = await prepare(operation, backend, request, options);
  const { plan } = final;
  const pipelines = await Promise.all(plan.kernels.map((kernel) => backend.compile(kernel)));
  return { plans: [plan], inForce: { plan, pipelines }, final };
}

/** A process that has nothing else to do ends here. */
const pause = () => new Promise((resolve) => setTimeout(resolve).unref?.());

/**
 * Starts on an interim plan, which gives the same results with kernels that compile sooner. It must use no subgroups,
 * since it does not wait for their verdict.
 */
export function startQuickly<Wanted extends Request, Tuning extends object>(
  interimOf: (request: Wanted, limits: Limits) => [Wanted, Tuning],
): Start<Wanted, Tuning> {
  return async (operation, backend, request, given) => {
    const { limits } = backend.info;
    const final = tuneAndPlan(operation, backend, request, given, limits);
    // The caller may change its own objects meanwhile.
    const options = JSON.parse(JSON.stringify({ profile: given.profile, tuning: given.tuning }));
    const inFull = () => startInFull(operation, backend, request, options);
    const [interim, tuning] = interimOf(request, withoutSubgroups(limits));
    if (!planFits(operation.plan(interim, tuning, limits), limits)) return inFull();

    const first = await startInFull({ ...operation, subgroupFault: undefined }, backend, interim, { tuning });
    const plans = [final.plan, ...first.plans];
    try {
      plans.push(tuneAndPlan(operation, backend, request, options, withoutSubgroups(limits)).plan);
    } catch {
      // The caller's tuning needs subgroups, so there is no plan to fall back on.
    }
    let switching: Promise<void> | undefined;
    const hurry = () => {
      switching ??= inFull().then(
        ({ inForce, final }) => void Object.assign(started, { inForce, final }),
        (error) => {
          // Running out of memory says nothing of the next try.
          switching = undefined;
          throw error;
        },
      );
      return switching;
    };
    const started: Started<Tuning> = {
      plans,
      inForce: first.inForce,
      final,
      hurry,
      // One kernel at a time, so that the program's own pipelines never queue behind them all.
      async proceed(destroyed) {
        for (const kernel of [...final.plan.kernels, undefined]) {
          await pause();
          if (destroyed()) return;
          // A failure shows again in `hurry`, to a caller who asks.
          await (kernel ? backend.compile(kernel) : hurry()).catch(() => {});
        }
      },
    };
    return started;
  };
}

/** The stages of all the plans, in an order that suits each. */
export function stagesOfAll(plans: readonly Plan[]): string[] {
  const all: string[] = [];
  for (const { stages } of plans) {
    for (const [i, stage] of stages.entries()) {
      if (!all.includes(stage)) all.splice(all.indexOf(stages[i - 1]) + 1, 0, stage);
    }
  }
  return all;
}
