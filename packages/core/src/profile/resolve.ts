import type { RunnerBackend } from '../backend.js';
import { refuse } from '../checks.js';
import type { Limits } from '../device.js';
import type { Operation, Request, TuningOptions, TuningSource } from '../operation.js';
import { type MatchedProfile, workloadsOf } from './format.js';

export function callerParameters<Tuning>({ tuning = {} }: TuningOptions<Tuning>): Partial<Tuning> {
  if (typeof tuning !== 'object' || !tuning || Array.isArray(tuning)) {
    refuse('INVALID_TUNING', 'tuning must be an object, such as { workgroupSize: 256 }');
  }
  return Object.fromEntries(
    Object.entries(tuning).filter(([, value]) => value !== undefined),
  ) as Partial<Tuning>;
}

/**
 * The caller's parameters over the first profile entry that covers the request and can run, or else over the
 * default. Only the caller's own parameters can make it throw `INVALID_TUNING`.
 */
export function tuningFor<Wanted extends Request, Tuning extends object>(
  operation: Operation<Wanted, Tuning>,
  backend: Pick<RunnerBackend, 'profiles'>,
  request: Wanted,
  limits: Limits,
  options: TuningOptions<Tuning> = {},
): { tuning: Tuning; source: TuningSource } {
  const own = callerParameters(options);
  const caller = Object.keys(own).length ? 'caller' : undefined;
  const base = operation.defaultTuning(request, limits, own);
  const profiles: readonly MatchedProfile[] =
    options.profile === undefined
      ? (backend.profiles ?? [])
      : [{ source: 'profile', workloads: workloadsOf(options.profile) }];

  for (const { source, workloads } of profiles) {
    for (const entry of workloads) {
      const sized = request.maxCount >= entry.minCount && request.maxCount <= entry.maxCount;
      if (!sized || !operation.covers(entry, request)) continue;
      const known = Object.entries(entry.tuning).filter(([name]) =>
        Object.hasOwn(operation.parameters, name),
      );
      const tuning = { ...base, ...Object.fromEntries(known), ...own };
      if (!operation.tuningProblem(tuning, limits)) return { tuning, source: caller ?? source };
    }
  }
  const tuning = { ...base, ...own };
  const problem = operation.tuningProblem(tuning, limits);
  if (problem) refuse('INVALID_TUNING', `The tuning cannot run: ${problem}`);
  return { tuning, source: caller ?? 'default' };
}
