import type { DeviceInfo } from '@vrdx/core';
import { refuse, show } from '@vrdx/core/internal';
import { type Adapter, fromAddon, loadAddon } from './addon.js';
import { subgroupPolicy } from './subgroups.js';

/** Spelled as WebGPU spells them, so that profiles match on both backends. */
const VENDORS = new Map([
  [0x1002, 'amd'],
  [0x1010, 'img-tec'],
  [0x106b, 'apple'],
  [0x10de, 'nvidia'],
  [0x13b5, 'arm'],
  [0x1414, 'microsoft'],
  [0x144d, 'samsung'],
  [0x14e4, 'broadcom'],
  [0x1ae0, 'google'],
  [0x5143, 'qualcomm'],
  [0x8086, 'intel'],
  [0x10005, 'mesa'],
]);

const [OTHER, INTEGRATED, DISCRETE, VIRTUAL, CPU] = [0, 1, 2, 3, 4];
const BEST_FIRST = [DISCRETE, INTEGRATED, VIRTUAL, OTHER, CPU];

/** Addresses would allow 16. This is WebGPU's default, and it starts each range on a cache line. */
export const ALIGNMENT = 256;

export function describe(adapter: Adapter): DeviceInfo {
  const { workgroupSize, workgroupMemory, workgroupsPerDimension } = adapter;
  const bufferSize = adapter.bufferSize - (adapter.bufferSize % ALIGNMENT);
  return {
    identity: {
      backend: 'vulkan',
      vendor: VENDORS.get(adapter.vendorId) ?? `0x${adapter.vendorId.toString(16)}`,
      architecture: '',
      device: adapter.name,
      driver: `${adapter.driverName} ${adapter.driverInfo}`.trim(),
    },
    limits: {
      workgroupSize,
      workgroupMemory,
      workgroupsPerDimension,
      // Kernels reach buffers by address, so the limit on descriptor ranges does not apply.
      bindingSize: bufferSize,
      bufferSize,
      alignment: ALIGNMENT,
      subgroups: subgroupPolicy(adapter)?.widths,
    },
    hardware: adapter.type !== CPU,
    timestamps: adapter.timestampBits > 0,
  };
}

/** The adapters that vrdx can use, best first. If there is none, it throws with the reason. */
export function findAdapters(): Adapter[] {
  let all: Adapter[];
  try {
    all = loadAddon().listAdapters();
  } catch (error) {
    throw fromAddon(error, 'looking for devices');
  }
  const usable = all.filter(({ lacks }) => !lacks);
  if (!usable.length) {
    const message = all.map(({ name, lacks }) => `${name} lacks ${lacks}`).join(', ') || 'there is none';
    throw fromAddon({ code: 'NO_DEVICE', message }, 'looking for devices');
  }
  return usable.sort((a, b) => BEST_FIRST.indexOf(a.type) - BEST_FIRST.indexOf(b.type));
}

export function chooseAdapter(wanted: unknown = 0): Adapter {
  if (typeof wanted !== 'string' && typeof wanted !== 'number') {
    refuse('INVALID_OPTION', `device is ${show(wanted)}; use part of a name, or an index`);
  }
  const adapters = findAdapters();
  const names = adapters.map(({ name, vendorId }) => `${name}\n${VENDORS.get(vendorId) ?? ''}`.toLowerCase());
  const index =
    typeof wanted === 'number' ? wanted : names.findIndex((n) => n.includes(wanted.toLowerCase()));
  const choices = adapters.map(({ name }, i) => `${i} (${name})`).join(', ');
  return adapters[index] ?? refuse('NO_DEVICE', `There is no Vulkan device ${show(wanted)}; use ${choices}`);
}
