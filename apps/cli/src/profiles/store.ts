import type { DeviceIdentity, Profile } from '@vrdx/core';
import { KERNEL_HASH } from '@vrdx/core/internal';
import { readStore, type Store, storedProfilesFor } from '@vrdx/profiles/store';
import { notice, printable } from '../output.js';

export function isStale(profile: Profile): boolean {
  return profile.kernels !== KERNEL_HASH;
}

export function noticeIfStale(profile: Profile): void {
  if (!isStale(profile)) return;
  notice(
    'The profile was measured with other kernels. It still applies, but `vrdx autotune` may find a faster one.',
  );
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function readStoreAloud(): Store {
  const store = readStore();
  for (const { problem } of store.skipped) notice(`Skipped in the profile store: ${printable(problem)}`);
  return store;
}

/** The library is silent about bad and stale profiles, so each command that opens a device speaks for it. */
export function noticeProfiles(identity: DeviceIdentity): void {
  const [stored] = storedProfilesFor(identity, readStoreAloud());
  if (stored) noticeIfStale(stored.profile);
}
