import type { Profile } from '@vrdx/core';
import type { ProfileWorkload, Search } from '@vrdx/core/internal';

type Series = Pick<Search, 'keyBits' | 'values'>;

const sameSeries = (a: Series, b: Series): boolean => a.keyBits === b.keyBits && a.values === b.values;

function covers(workload: ProfileWorkload, series: Series, count: number): boolean {
  return sameSeries(workload, series) && workload.minCount <= count && count <= workload.maxCount;
}

/** A search of some workloads leaves the stored results of the others in force. */
export function mergeProfiles(fresh: Profile, stored: Profile | undefined): Profile {
  const kept = (stored?.workloads ?? []).filter(
    (old) => !fresh.workloads.some((workload) => covers(workload, old, old.evidence.count)),
  );
  if (!stored || !kept.length) return fresh;
  // An entry that spoke for all larger counts gives way to one measured there.
  const workloads = [...fresh.workloads, ...kept]
    .sort((a, b) => a.keyBits - b.keyBits || Number(a.values) - Number(b.values) || a.minCount - b.minCount)
    .map((workload, i, all) => {
      const next = all[i + 1];
      const overlaps = next && covers(workload, next, next.minCount) && next.minCount > workload.minCount;
      return overlaps ? { ...workload, maxCount: next.minCount - 1 } : workload;
    });
  // The profile is as old as its oldest part.
  return { ...fresh, kernels: stored.kernels, workloads };
}

/** The newest search behind each of the profile's workloads. */
export function mergeSearches(profile: Profile, newestFirst: readonly Search[]): Search[] {
  return profile.workloads.flatMap(
    (workload) =>
      newestFirst.find(
        (search) => sameSeries(search, workload) && search.count === workload.evidence.count,
      ) ?? [],
  );
}
