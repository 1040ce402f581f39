import { rm } from 'node:fs/promises';
import { VrdxError } from '@vrdx/core';
import { readStore, searchFile, storeFolder } from '@vrdx/profiles/store';
import { checkWritable, writeAtomically } from '../../atomic.js';
import type { DeviceOptions } from '../../device.js';
import { fileError } from '../../exit.js';
import { type JsonOptions, notice, print, printable, printJson } from '../../output.js';
import { formatGains, formatTunings, measuredIn, profileDevice } from '../../profiles/describe.js';
import { withStoreLocked } from '../../profiles/save.js';
import { isStale, jsonText, noticeIfStale, readStoreAloud } from '../../profiles/store.js';
import { formatTable } from '../../table.js';
import { allEntries, byDevice, byName, entriesOf, nameOf, select } from './select.js';

type Options = DeviceOptions & JsonOptions;

export function list({ json }: JsonOptions): void {
  const store = readStoreAloud();
  const profiles = allEntries(store).map(({ profile, ...entry }) => ({
    ...entry,
    device: profile.device,
    workloads: measuredIn(profile).length,
    stale: isStale(profile),
  }));
  const rows = profiles.map(({ name, source, device, workloads, stale }) => [
    printable(name),
    source,
    device.backend,
    profileDevice(device),
    workloads,
    stale ? 'other' : 'current',
  ]);
  const head = ['name', 'source', 'backend', 'device', 'workloads', 'kernels'];
  if (json) printJson({ folder: storeFolder(), profiles, skipped: store.skipped });
  else if (rows.length) print(formatTable(head, rows));
  if (!store.profiles.length)
    notice(`No profile is stored in ${storeFolder()}; \`vrdx autotune\` makes one.`);
}

export async function show(name: string | undefined, options: Options): Promise<void> {
  const { source, path, profile } = await select(allEntries(), name, options);
  noticeIfStale(profile);
  if (options.json) return printJson(profile);
  const { device } = profile;
  const workloads = measuredIn(profile);
  const facts = [
    ['device', `${profileDevice(device)} (${device.backend})`],
    ['driver', device.driver],
    ['kernels', profile.kernels],
    ['timer', [...new Set(workloads.map(({ evidence }) => evidence.timer))].join(', ')],
    [source, path],
  ].flatMap(([label, value]) => (value ? [[label, printable(value)]] : []));
  print([formatTable([], facts), formatGains(workloads), formatTunings(workloads)].join('\n\n'));
}

export async function exportTo(file: string, wanted: string | undefined, options: Options): Promise<void> {
  const { name, profile } = await select(allEntries(), wanted, options);
  if (file === '-') return printJson(profile);
  await checkWritable(file);
  await writeAtomically(file, jsonText(profile));
  if (options.json) printJson({ name, path: file });
  else print(`Wrote ${printable(name)} to ${file}`);
}

export async function remove(wanted: string | undefined, options: Options): Promise<void> {
  const store = readStore();
  const stored = entriesOf(store, 'stored');
  const unreadable = store.skipped
    .filter(({ path }) => path !== storeFolder())
    .map(({ path }) => ({ name: nameOf(path), path, profile: undefined }));
  const removable = [...stored, ...unreadable];
  const isWanted = ({ name }: { name: string }): boolean => name === wanted;
  if (!removable.some(isWanted) && allEntries(store).some(isWanted)) {
    throw new VrdxError(
      'INVALID_PROFILE',
      `${wanted} ships with vrdx, and cannot be removed. One that \`vrdx autotune\` stores takes its place.`,
    );
  }
  const { name, path, profile } =
    wanted === undefined ? await byDevice(stored, options) : byName(removable, wanted);
  await withStoreLocked(async () => {
    await rm(path).catch((error) => {
      throw fileError(`remove ${path}`, error);
    });
    if (profile) await rm(searchFile(profile.device), { force: true });
  });
  if (options.json) printJson({ name, path });
  else print(`Removed ${printable(path)}`);
}
