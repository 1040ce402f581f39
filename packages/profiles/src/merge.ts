// How a new search joins what is stored, for the command and the site alike.
import type { Profile } from '@vrdx/core';
import type { ProfileWorkload, Search } from '@vrdx/core/internal';

/** An entry's identity, but for its counts: only entries of one series can take each other's place. */
function seriesOf({ keyBits, values }: ProfileWorkload | Search): string {
  return `sort ${keyBits} ${values ? 'pairs' : 'keys'}`;
}

const sameSeries = (a: ProfileWorkload, b: ProfileWorkload | Search): boolean => seriesOf(a) === seriesOf(b);

/** An entry that speaks for larger counts than its own stops where one that was measured there begins. */
function stopShort(entry: ProfileWorkload, stored: readonly ProfileWorkload[]): ProfileWorkload {
  const ends = stored
    .filter((old) => sameSeries(old, entry))
    .filter(({ minCount, evidence }) => entry.evidence.count < minCount && minCount <= evidence.count)
    .map(({ minCount }) => minCount - 1);
  return { ...entry, maxCount: Math.min(entry.maxCount, ...ends) };
}

/** What is left of `old` on either side of `entry`. */
function remainder(old: ProfileWorkload, entry: ProfileWorkload): ProfileWorkload[] {
  if (!sameSeries(old, entry)) return [old];
  return [
    { ...old, maxCount: Math.min(old.maxCount, entry.minCount - 1) },
    { ...old, minCount: Math.max(old.minCount, entry.maxCount + 1) },
  ].filter(({ minCount, maxCount }) => maxCount > 0 && minCount <= maxCount);
}

/** Whether a sort could take either entry. */
function overlap(a: ProfileWorkload, b: ProfileWorkload): boolean {
  return sameSeries(a, b) && a.minCount <= b.maxCount && b.minCount <= a.maxCount;
}

/** By series and count, unless entries overlap, as in an edited file: their order then says which one leads. */
function tidy(entries: ProfileWorkload[]): ProfileWorkload[] {
  if (entries.some((a) => entries.some((b) => a !== b && overlap(a, b)))) return entries;
  return entries.sort((a, b) => seriesOf(a).localeCompare(seriesOf(b), 'en') || a.minCount - b.minCount);
}

/** The fresh entries take the counts that they are for. Every other count keeps its stored tuning. */
export function mergeProfiles(fresh: Profile, stored: Profile | undefined): Profile {
  if (!stored) return fresh;
  const measured = fresh.workloads.map((entry) => stopShort(entry, stored.workloads));
  const kept = measured.reduce(
    (left, entry) => left.flatMap((old) => remainder(old, entry)),
    stored.workloads,
  );
  // The profile is as old as its oldest part.
  return kept.length ? { ...fresh, kernels: stored.kernels, workloads: tidy([...measured, ...kept]) } : fresh;
}

/** Whether the entry's evidence is for the workload of this search. */
export function isSearchOf(entry: ProfileWorkload, search: Search): boolean {
  return sameSeries(entry, search) && search.count === entry.evidence.count;
}

/** The newest search behind each of the profile's entries. */
export function mergeSearches(profile: Profile, newestFirst: readonly Search[]): Search[] {
  const behind = (entry: ProfileWorkload) => newestFirst.find((search) => isSearchOf(entry, search)) ?? [];
  return [...new Set(profile.workloads.flatMap(behind))];
}
