// What Tune found, in the browser's storage, which every tab shares. Each change starts from what is there now.
import { mergeProfiles, mergeSearches } from '@vrdx/profiles/merge';
import { parseProfile } from '@vrdx/profiles/schema';
import { parseSearches } from '@vrdx/profiles/searches';
import type { AutotuneResult } from '@vrdx/tuner';
import { backendOf } from '@vrdx/webgpu/backend';

/** The warnings are those of the latest search. */
export type Kept = Pick<AutotuneResult, 'profile' | 'searches' | 'warnings'>;

/** What the browser did not let the page store. It lasts as long as the page. */
let unsaved: Kept | undefined;

/** One entry for each device, because a laptop may give the page either of two. */
function keyOf(device: GPUDevice): string {
  const { identity } = backendOf(device).info;
  return `vrdx profile ${identity.vendor}/${identity.architecture}/${identity.device}`;
}

/** An entry that is damaged or out of reach counts as none. */
function read(device: GPUDevice): Kept | undefined {
  try {
    const { profile, searches, warnings } = JSON.parse(localStorage.getItem(keyOf(device)) ?? '');
    return {
      profile: parseProfile(profile),
      searches: parseSearches(searches),
      warnings: Array.isArray(warnings) ? warnings.map(String) : [],
    };
  } catch {
    return undefined;
  }
}

function merge(newer: Kept | undefined, older: Kept | undefined): Kept | undefined {
  if (!newer || !older) return newer ?? older;
  const profile = mergeProfiles(newer.profile, older.profile);
  return { ...newer, profile, searches: mergeSearches(profile, [...newer.searches, ...older.searches]) };
}

/** Returns false if the browser does not allow it. */
function write(device: GPUDevice, kept: Kept | undefined): boolean {
  const key = keyOf(device);
  try {
    // An entry that cannot be read may be a newer vrdx's, so it is set aside.
    const unreadable = !read(device) && localStorage.getItem(key);
    if (unreadable) localStorage.setItem(`${key} unreadable`, unreadable);
    if (kept) localStorage.setItem(key, JSON.stringify(kept));
    else localStorage.removeItem(key);
    unsaved = undefined;
    return true;
  } catch {
    unsaved = kept;
    return false;
  }
}

export function loadKept(device: GPUDevice): Kept | undefined {
  return merge(unsaved, read(device));
}

/** Adds the results of a search. Returns false if they will not outlast the page. */
export function keep(device: GPUDevice, fresh: Kept): boolean {
  return write(device, merge(fresh, loadKept(device)));
}

/** Returns a function that brings it all back, beneath whatever was tuned since. */
export function forget(device: GPUDevice): () => void {
  const forgotten = loadKept(device);
  write(device, undefined);
  return () => write(device, merge(loadKept(device), forgotten));
}
