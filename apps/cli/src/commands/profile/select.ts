import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { type DeviceInfo, type Profile, VrdxError } from '@vrdx/core';
import { readProfileFile, readPublished, type Store, storedProfilesFor } from '@vrdx/profiles/store';
import { GPU_BACKENDS, loadBackend } from '../../backends.js';
import { type DeviceOptions, describeDevice } from '../../device.js';
import { UsageError } from '../../exit.js';
import { printable } from '../../output.js';
import { readStoreAloud } from '../../profiles/store.js';

export interface Entry {
  readonly name: string;
  readonly source: 'stored' | 'published' | 'file';
  readonly path: string;
  readonly profile: Profile;
}

export const nameOf = (path: string): string => basename(path, '.json');

export function entriesOf({ profiles }: Store, source: Entry['source']): Entry[] {
  return profiles.map(({ path, profile }) => ({ name: nameOf(path), source, path, profile }));
}

/** Stored ones first, as a sort takes them. */
export function allEntries(store: Store = readStoreAloud()): Entry[] {
  return [...entriesOf(store, 'stored'), ...entriesOf(readPublished(), 'published')];
}

function choices(entries: readonly { name: string }[]): string {
  const names = [...new Set(entries.map(({ name }) => printable(name)))];
  return names.length ? `name one of ${names.join(', ')}` : 'import one';
}

export function byName<T extends { name: string }>(entries: readonly T[], wanted: string): T {
  const exact = entries.find(({ name }) => name === wanted || `${name}.json` === wanted);
  const partial = entries.filter(({ name }) => wanted && name.toLowerCase().includes(wanted.toLowerCase()));
  if (exact || (partial.length && partial.every(({ name }) => name === partial[0].name)))
    return exact ?? partial[0];
  throw new VrdxError(
    'INVALID_PROFILE',
    partial.length
      ? `Several profiles match "${wanted}"; ${choices(partial)}.`
      : `No profile here is called "${wanted}". Run \`vrdx autotune\`, or ${choices(entries)}.`,
  );
}

/** The device that each allowed backend would open, in the order that `--backend auto` prefers. */
async function chosenDevices(options: DeviceOptions): Promise<DeviceInfo[]> {
  if (options.backend === 'cpu')
    throw new UsageError('The CPU sort has no profile; use auto, webgpu or vulkan.');
  const devices: DeviceInfo[] = [];
  const reasons: string[] = [];
  for (const name of GPU_BACKENDS.filter((name) => ['auto', name].includes(options.backend))) {
    try {
      const { backend, close } = await (await loadBackend(name)).open(options);
      devices.push(backend.info);
      close();
    } catch (error) {
      if (!(error instanceof VrdxError)) throw error;
      reasons.push(`${name}: ${error.message}`);
    }
  }
  if (devices.length) return devices.sort((a, b) => Number(b.hardware) - Number(a.hardware));
  const advice = 'No device could be opened; name a profile from `vrdx profile list`.';
  throw new VrdxError('NO_DEVICE', [advice, ...reasons].join('\n  '));
}

export async function byDevice(entries: readonly Entry[], options: DeviceOptions): Promise<Entry> {
  const devices = await chosenDevices(options);
  for (const source of ['stored', 'published']) {
    const profiles = entries.filter((entry) => entry.source === source);
    const [found] = devices.flatMap(({ identity }) => storedProfilesFor(identity, { profiles, skipped: [] }));
    if (found) return found as Entry;
  }
  throw new VrdxError(
    'INVALID_PROFILE',
    `There is no profile for ${devices.map(describeDevice).join(' or ')}. Run \`vrdx autotune\`, or ${choices(entries)}.`,
  );
}

/** The named file or entry, or else the chosen device's entry. */
export async function select(
  entries: readonly Entry[],
  wanted: string | undefined,
  options: DeviceOptions,
): Promise<Entry> {
  if (wanted === undefined) return byDevice(entries, options);
  if (/[\\/]/.test(wanted) || statSync(wanted, { throwIfNoEntry: false })?.isFile()) {
    return { name: nameOf(wanted), source: 'file', path: wanted, profile: readProfileFile(wanted) };
  }
  return byName(entries, wanted);
}
