// Changes to the store. One process at a time makes them, on what is stored at that moment.
import { access, constants, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type DeviceIdentity, type Profile, VrdxError } from '@vrdx/core';
import { profileName, readStore, type Store, type StoredProfile, storeFolder } from '@vrdx/profiles/store';
import { lock } from 'proper-lockfile';
import { writeAtomically } from '../atomic.js';
import { fileError } from '../exit.js';
import { makeFolder } from './folder.js';
import { jsonText } from './store.js';

/** About 30 s, which outlasts the 10 s after which the lock of a killed process is taken over. */
const RETRIES = { retries: 300, minTimeout: 100, factor: 1 };

function storeError(error: unknown): unknown {
  return fileError(`change the profiles in ${storeFolder()} (VRDX_HOME names another place)`, error);
}

export async function prepareStore(): Promise<void> {
  try {
    await makeFolder(storeFolder());
    await access(storeFolder(), constants.W_OK);
  } catch (error) {
    throw storeError(error);
  }
}

/** Runs `change` while no other vrdx changes the store. Readers need no lock: files are replaced whole. */
export async function withStoreLocked<T>(change: () => Promise<T>): Promise<T> {
  await prepareStore();
  const lockfilePath = join(storeFolder(), '.lock');
  const unlock = await lock(storeFolder(), { lockfilePath, retries: RETRIES }).catch((error) => {
    if (error.code !== 'ELOCKED') throw storeError(error);
    throw new VrdxError('INVALID_FILE', `Another vrdx holds ${lockfilePath}; try again when it has ended.`);
  });
  return change().finally(unlock);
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

/** Makes this the stored profile of its device. Call it inside `withStoreLocked`. */
export async function storeProfile(profile: Profile): Promise<Saved> {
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
