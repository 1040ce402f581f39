import type { DeviceIdentity, Profile } from '@vrdx/core';
import { KERNEL_HASH, operationNamed } from '@vrdx/core/internal';
import { readStore, type Store, storedProfilesFor } from '@vrdx/profiles/store';
import { notice, printable } from '../output.js';

/** The operations whose entries were measured with other kernels than this release's. */
function staleOperations({ kernels, workloads, operations = [] }: Profile): string[] {
  const stale = operations
    .filter((entry) => entry.kernels !== (operationNamed(entry.operation)?.hash ?? entry.kernels))
    .map(({ operation }) => operation);
  return [...new Set(workloads.length && kernels !== KERNEL_HASH ? ['sort', ...stale] : stale)];
}

export const isStale = (profile: Profile): boolean => staleOperations(profile).length > 0;

export function noticeIfStale(profile: Profile): void {
  for (const name of staleOperations(profile)) {
    const command = `vrdx autotune${name === 'sort' ? '' : ` --operation ${name}`}`;
    notice(
      `The profile's ${name} was measured with other kernels. It still applies, but \`${command}\` may find a faster one.`,
    );
  }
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
