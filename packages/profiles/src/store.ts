import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { DeviceIdentity, Profile } from '@vrdx/core';
import type { Search } from '@vrdx/core/internal';
import envPaths from 'env-paths';
import { withArchitecture } from './architecture.js';
import { MAX_PROFILE_BYTES, readProfileFile } from './file.js';
import { parseSearches } from './searches.js';

export { MAX_PROFILE_BYTES, readProfileFile, withArchitecture };

export interface StoredProfile {
  readonly path: string;
  readonly profile: Profile;
}

export interface Store {
  readonly profiles: readonly StoredProfile[];
  /** Files that cannot be used. Each `problem` names its file. */
  readonly skipped: readonly { readonly path: string; readonly problem: string }[];
}

function folder(kind: 'config' | 'cache', name: string): string {
  return resolve(process.env.VRDX_HOME || envPaths('vrdx', { suffix: '' })[kind], name);
}

export function storeFolder(): string {
  return folder('config', 'profiles');
}

/**
 * One name for each device and backend, whatever the driver version, that is safe in a path and in a package
 * name. The hash tells apart devices whose names differ only in what was left out.
 */
export function profileName(identity: DeviceIdentity): string {
  const { backend, vendor, architecture, device } = identity;
  const names = device ? [vendor, device] : [vendor, '', architecture];
  const words = `${backend} ${names.join(' ')}`.toLowerCase().match(/[a-z0-9]+/g);
  const hash = createHash('sha256').update(JSON.stringify(names)).digest('hex');
  return `${[...new Set(words)].join('-').slice(0, 60).replace(/-$/, '')}-${hash.slice(0, 6)}`;
}

function readFolder(directory: string): Store {
  const profiles: StoredProfile[] = [];
  const skipped: Store['skipped'][number][] = [];
  let names: string[] = [];
  try {
    names = readdirSync(directory).filter((name) => name.endsWith('.json'));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== 'ENOENT')
      skipped.push({ path: directory, problem: `${directory} cannot be read: ${message}.` });
  }
  for (const name of names.sort()) {
    const path = join(directory, name);
    try {
      // Opening a pipe would wait for ever.
      if (!statSync(path).isFile()) throw new Error(`${path} is not a file.`);
      profiles.push({ path, profile: readProfileFile(path) });
    } catch (error) {
      skipped.push({ path, problem: (error as Error).message });
    }
  }
  return { profiles, skipped };
}

/** Never throws: a bad store must not stop a sort. */
export function readStore(): Store {
  return readFolder(storeFolder());
}

/** The profiles that this package ships, with their evidence. */
export function readPublished(): Store {
  return readFolder(fileURLToPath(new URL('../data', import.meta.url)));
}

/** The device's own profile, then one from a browser, which could name only the architecture. */
export function storedProfilesFor(identity: DeviceIdentity, store: Store = readStore()): StoredProfile[] {
  const { architecture } = withArchitecture(identity);
  const identities = [identity];
  if (identity.device && architecture) identities.push({ ...identity, architecture, device: '' });
  return identities
    .map(profileName)
    .flatMap((name) => store.profiles.filter(({ profile }) => profileName(profile.device) === name));
}

/** Searches can be measured again, so they live in the cache folder. */
export function searchFile(identity: DeviceIdentity): string {
  return join(folder('cache', 'searches'), `${profileName(identity)}.json`);
}

/** What `vrdx autotune` last saw on this device; nothing if the file is absent or damaged. */
export function storedSearches(identity: DeviceIdentity): Search[] {
  try {
    return parseSearches(JSON.parse(readFileSync(searchFile(identity), 'utf8')));
  } catch {
    return [];
  }
}
