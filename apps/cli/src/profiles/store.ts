import { access, constants, mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { DeviceIdentity, Profile } from '@vrdx/core';
import { KERNEL_HASH } from '@vrdx/core/internal';
import {
  profileName,
  readStore,
  type Store,
  type StoredProfile,
  storedProfilesFor,
  storeFolder,
} from '@vrdx/profiles/store';
import { writeAtomically } from '../atomic.js';
import { fileError } from '../exit.js';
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

export async function prepareStore(): Promise<void> {
  try {
    await mkdir(storeFolder(), { recursive: true });
    await access(storeFolder(), constants.W_OK);
  } catch (error) {
    throw fileError(`store profiles in ${storeFolder()} (VRDX_HOME names another place)`, error);
  }
}

export function ownProfile(identity: DeviceIdentity, store: Store = readStore()): StoredProfile | undefined {
  return store.profiles.find(({ profile }) => profileName(profile.device) === profileName(identity));
}

/** A file that cannot be read may be a newer vrdx's, or someone's edit, so it keeps its name. */
function unusedPath(name: string, { profiles, skipped }: Store): string {
  for (let number = 1; ; number++) {
    const path = join(storeFolder(), number > 1 ? `${name}-${number}.json` : `${name}.json`);
    if (![...profiles, ...skipped].some((file) => file.path === path)) return path;
  }
}

export interface Saved {
  readonly path: string;
  /** Where the profile that it replaced is kept. */
  readonly backup?: string;
}

/** Makes this the stored profile of its device. */
export async function storeProfile(profile: Profile): Promise<Saved> {
  await prepareStore();
  const store = readStore();
  const previous = ownProfile(profile.device, store);
  const path = previous?.path ?? unusedPath(profileName(profile.device), store);
  const backup = previous && !isDeepStrictEqual(previous.profile, profile) ? `${path}.bak` : undefined;
  if (backup) await writeAtomically(backup, await readFile(path));
  await writeAtomically(path, jsonText(profile));
  return { path, backup };
}

export function describeSaved({ path, backup }: Saved): string {
  return `Stored in ${path}${backup ? `\nThe profile that it replaces is in ${backup}` : ''}`;
}
