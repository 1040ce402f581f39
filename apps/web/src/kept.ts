import { parseProfile } from '@vrdx/profiles/schema';
import type { AutotuneResult, Search } from '@vrdx/tuner';
import { backendOf } from '@vrdx/webgpu/backend';

export type Kept = Pick<AutotuneResult, 'profile' | 'searches' | 'warnings'>;

/** One entry for each device, because a laptop may give the page either of two. */
function keyOf(device: GPUDevice): string {
  const { identity } = backendOf(device).info;
  return `vrdx profile ${identity.vendor}/${identity.architecture}/${identity.device}`;
}

/** What the Tune view found on this device. An entry that is damaged or out of reach counts as none. */
export function loadKept(device: GPUDevice): Kept | undefined {
  try {
    const { profile, searches, warnings } = JSON.parse(localStorage.getItem(keyOf(device)) ?? '');
    const whole = searches.every(({ samples }: Search) => Array.isArray(samples));
    return whole ? { profile: parseProfile(profile), searches, warnings: [...warnings] } : undefined;
  } catch {
    return undefined;
  }
}

/** A search of some sorts leaves the earlier results for the others in force, unless the kernels have changed. */
export function mergeKept(fresh: Kept, earlier?: Kept): Kept {
  if (earlier?.profile.kernels !== fresh.profile.kernels) return fresh;
  const untouched = (old: Pick<Search, 'keyBits' | 'values'>) =>
    !fresh.profile.workloads.some(({ keyBits, values }) => keyBits === old.keyBits && values === old.values);
  const workloads = [...fresh.profile.workloads, ...earlier.profile.workloads.filter(untouched)];
  const searches = [...fresh.searches, ...earlier.searches.filter(untouched)];
  return { ...fresh, profile: { ...fresh.profile, workloads }, searches };
}

/** Stores the entry, or removes it. Returns false if the browser does not allow that. */
export function keep(device: GPUDevice, kept: Kept | undefined): boolean {
  try {
    if (kept) localStorage.setItem(keyOf(device), JSON.stringify(kept));
    else localStorage.removeItem(keyOf(device));
    return true;
  } catch {
    return false;
  }
}
