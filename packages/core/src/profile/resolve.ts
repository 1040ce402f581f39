import type { Backend } from '../backend.js';
import type { Limits } from '../device.js';
import { VrdxError } from '../errors.js';
import { keyBytes, type SortRequest } from '../keys.js';
import type { TuningOptions, TuningSource } from '../sorter-types.js';
import { checkTuning, defaultTuning, PARAMETERS, type Tuning, tuningProblem } from '../tuning.js';
import { type MatchedProfile, type WorkloadTuning, workloadsOf } from './format.js';

function covers({ keyBits, values, minCount, maxCount }: WorkloadTuning, request: SortRequest): boolean {
  return (
    keyBits === keyBytes(request.keyType) * 8 &&
    values === (request.values !== 'none') &&
    request.maxCount >= minCount &&
    request.maxCount <= maxCount
  );
}

function callerParameters(tuning: unknown = {}): Partial<Tuning> {
  if (typeof tuning !== 'object' || !tuning || Array.isArray(tuning)) {
    throw new VrdxError('INVALID_TUNING', 'tuning must be an object, such as { workgroupSize: 256 }.');
  }
  return Object.fromEntries(Object.entries(tuning).filter(([, value]) => value !== undefined));
}

/**
 * The caller's parameters over the first profile entry that covers the request and can run, or else over the
 * default. Only the caller's own parameters can make it throw `INVALID_TUNING`.
 */
export function resolveTuning(
  backend: Pick<Backend, 'profiles'>,
  request: SortRequest,
  limits: Limits,
  options: TuningOptions = {},
): { tuning: Tuning; source: TuningSource } {
  const own = callerParameters(options.tuning);
  const caller = Object.keys(own).length ? 'caller' : undefined;
  // The barrier ranking has other shapes that fit.
  const base = defaultTuning(
    request,
    own.ranking === 'barrier' ? { ...limits, subgroups: undefined } : limits,
  );
  const profiles: readonly MatchedProfile[] =
    options.profile === undefined
      ? (backend.profiles ?? [])
      : [{ source: 'profile', workloads: workloadsOf(options.profile) }];

  for (const { source, workloads } of profiles) {
    for (const workload of workloads.filter((entry) => covers(entry, request))) {
      const known = Object.entries(workload.tuning).filter(([name]) => Object.hasOwn(PARAMETERS, name));
      const tuning = { ...base, ...Object.fromEntries(known), ...own };
      if (!tuningProblem(tuning, limits)) return { tuning, source: caller ?? source };
    }
  }
  const tuning = { ...base, ...own };
  checkTuning(tuning, limits);
  return { tuning, source: caller ?? 'default' };
}
