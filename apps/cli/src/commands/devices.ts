import { type DeviceInfo, VrdxError } from '@vrdx/core';
import type { Command } from 'commander';
import { GPU_BACKENDS, type GpuBackendName, loadBackend } from '../backends.js';
import { deviceName } from '../device.js';
import { formatCount, type JsonOptions, jsonOption, print, printJson } from '../output.js';
import { formatTable } from '../table.js';

interface ListedDevice extends DeviceInfo {
  /** What `--device` takes, together with this device's backend. */
  readonly index: number;
  readonly profile: { readonly source: string; readonly path?: string };
}

interface Listing {
  readonly devices: ListedDevice[];
  readonly unavailable: { readonly backend: GpuBackendName; readonly reason: string }[];
}

const PROFILE_SOURCES: Readonly<Record<string, string>> = {
  stored: 'stored',
  published: 'published for this device',
  architecture: 'published for this architecture',
  default: 'default (`vrdx autotune` makes one)',
};

async function listAll(): Promise<Listing> {
  const { profilesFor } = await import('@vrdx/profiles');
  const { storedProfilesFor } = await import('@vrdx/profiles/store');
  const listing: Listing = { devices: [], unavailable: [] };
  for (const backend of GPU_BACKENDS) {
    try {
      const { list, open } = await loadBackend(backend);
      const found = await list();
      // Opening fails with the backend's own advice on what to install.
      if (found.length === 0) (await open({})).close();
      for (const [index, info] of found.entries()) {
        const source = profilesFor(info.identity)[0]?.source ?? 'default';
        const profile = { source, path: storedProfilesFor(info.identity)[0]?.path };
        listing.devices.push({ index, ...info, profile });
      }
    } catch (error) {
      if (!(error instanceof VrdxError)) throw error;
      listing.unavailable.push({ backend, reason: error.message });
    }
  }
  return listing;
}

function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(bytes) / 10), 4);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
}

function formatDevice(device: ListedDevice): string {
  const { identity, limits, profile } = device;
  const { subgroups } = limits;
  const sizes = subgroups ? [...new Set([subgroups.min, subgroups.max])].join(' to ') : 'no subgroups';
  const rows = [
    ['kind', device.hardware ? 'hardware GPU' : 'software driver, on the CPU'],
    ['vendor', [identity.vendor, identity.architecture].filter(Boolean).join(', ')],
    ['driver', identity.driver],
    ['subgroup size', sizes],
    [
      'workgroup',
      `${formatCount(limits.workgroupSize)} invocations, ${formatBytes(limits.workgroupMemory)} of memory`,
    ],
    ['largest binding', formatBytes(limits.bindingSize)],
    ['largest buffer', formatBytes(limits.bufferSize)],
    ['timestamps', device.timestamps ? 'yes' : 'no'],
    ['profile', [PROFILE_SOURCES[profile.source], profile.path].filter(Boolean).join(': ')],
  ].filter(([, value]) => value);
  return `${identity.backend} ${device.index}: ${deviceName(device)}\n${formatTable([], rows).replace(/^/gm, '  ')}`;
}

export function addDevicesCommand(program: Command): void {
  program
    .command('devices')
    .summary('list the GPUs and software drivers')
    .description(
      'List the devices of both backends with their limits and matched profile, and why a backend has none.',
    )
    .addOption(jsonOption())
    .action(async ({ json }: JsonOptions) => {
      const listing = await listAll();
      if (json) return printJson(listing);
      const sections = [
        ...listing.devices.map(formatDevice),
        ...listing.unavailable.map(({ backend, reason }) => `${backend}: unavailable\n  ${reason}`),
      ];
      if (!listing.devices.some((device) => device.hardware)) {
        sections.push('No hardware GPU was found, so `vrdx sort` uses the CPU.');
      }
      print(sections.join('\n\n'));
    });
}
