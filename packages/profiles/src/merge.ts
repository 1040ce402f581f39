// How a new search joins what is stored, for the command and the site alike.
import type { Profile } from '@vrdx/core';
import type { ProfileOperation, ProfileWorkload, Search } from '@vrdx/core/internal';

type Entry = ProfileWorkload | ProfileOperation;

/** An entry's identity, but for its counts: only entries of one series can take each other's place. */
function seriesOf(entry: Entry | Search): string {
  if ('operation' in entry) return JSON.stringify([entry.operation, entry.variant]);
  return `sort ${entry.keyBits} ${entry.values ? 'pairs' : 'keys'}`;
}

const sameSeries = (a: Entry, b: Entry | Search): boolean => seriesOf(a) === seriesOf(b);

/** An entry that speaks for larger counts than its own stops where one that was measured there begins. */
function stopShort<Kind extends Entry>(entry: Kind, stored: readonly Entry[]): Kind {
  const ends = stored
    .filter((old) => sameSeries(old, entry))
    .filter(({ minCount, evidence }) => entry.evidence.count < minCount && minCount <= evidence.count)
    .map(({ minCount }) => minCount - 1);
  return { ...entry, maxCount: Math.min(entry.maxCount, ...ends) };
}

/** What is left of `old` on either side of `entry`. */
function remainder<Kind extends Entry>(old: Kind, entry: Entry): Kind[] {
  if (!sameSeries(old, entry)) return [old];
  return [
    { ...old, maxCount: Math.min(old.maxCount, entry.minCount - 1) },
    { ...old, minCount: Math.max(old.minCount, entry.maxCount + 1) },
  ].filter(({ minCount, maxCount }) => maxCount > 0 && minCount <= maxCount);
}

/** Whether a request could take either entry. */
function overlap(a: Entry, b: Entry): boolean {
  return sameSeries(a, b) && a.minCount <= b.maxCount && b.minCount <= a.maxCount;
}

/** By series and count, unless entries overlap, as in an edited file: their order then says which one leads. */
function tidy<Kind extends Entry>(entries: Kind[]): Kind[] {
  if (entries.some((a) => entries.some((b) => a !== b && overlap(a, b)))) return entries;
  return entries.sort((a, b) => seriesOf(a).localeCompare(seriesOf(b), 'en') || a.minCount - b.minCount);
}

function mergeEntries<Kind extends Entry>(fresh: readonly Kind[], stored: readonly Kind[]) {
  const measured = fresh.map((entry) => stopShort(entry, stored));
  const kept = measured.reduce((left, entry) => left.flatMap((old) => remainder(old, entry)), stored);
  return { entries: kept.length ? tidy([...measured, ...kept]) : fresh, anyKept: kept.length > 0 };
}

/** The fresh entries take the counts that they are for. Every other count keeps its stored tuning. */
export function mergeProfiles(fresh: Profile, stored: Profile | undefined): Profile {
  if (!stored) return fresh;
  const sorts = mergeEntries(fresh.workloads, stored.workloads);
  const operations = mergeEntries(fresh.operations ?? [], stored.operations ?? []).entries;
  // The sorts share one hash, which is that of the oldest.
  const { kernels } = sorts.anyKept ? stored : fresh;
  return { ...fresh, kernels, workloads: sorts.entries, ...(operations.length > 0 && { operations }) };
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
