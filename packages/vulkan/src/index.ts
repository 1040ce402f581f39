import type * as core from '@vrdx/core';
import type { AnyKeyArray, ArgsortOptions, DeviceInfo, SorterOptions, SortOptions } from '@vrdx/core';
import { argsortOn, checkOptionNames, createSorterOn, maxSortCountOn, sortOn } from '@vrdx/core/internal';
import { chooseAdapter, describe, findAdapters } from './adapters.js';
import { backendOf } from './backend.js';
import { createDevice } from './device.js';
import type { CommandEncoder, Device, DeviceBuffer, QuerySet } from './types.js';

export type {
  AnyKeyArray,
  ArgsortOptions,
  DeviceInfo,
  KeyArray,
  KeyType,
  NarrowKeyArray,
  NarrowKeyType,
  Order,
  SorterOptions,
  SortOptions,
  Tuning,
  TuningSource,
  ValueArray,
  ValueMode,
  VrdxErrorCode,
} from '@vrdx/core';
export { VrdxError } from '@vrdx/core';
export * from './around.js';
export * from './top-k.js';
export type * from './types.js';

export type Sorter = core.Sorter<DeviceBuffer, CommandEncoder, QuerySet>;
export type EncodeOptions = core.EncodeOptions<DeviceBuffer, QuerySet>;

export interface OpenDeviceOptions {
  /** Part of a name, or an index into `listDevices()`. Default: the best hardware GPU, else a software driver. */
  readonly device?: string | number;
}

/** The devices that `openDevice` can open, its default first. With none, it rejects and says what to install. */
export async function listDevices(): Promise<DeviceInfo[]> {
  return findAdapters().map(describe);
}

export async function openDevice(options: OpenDeviceOptions = {}): Promise<Device> {
  checkOptionNames(options, ['device']);
  return createDevice(chooseAdapter(options.device));
}

/** Prepares to sort buffers of up to `maxCount` keys: compiles the kernels, and allocates the scratch. */
export async function createSorter(device: Device, options: SorterOptions): Promise<Sorter> {
  return createSorterOn(backendOf(device), options);
}

/** The largest `maxCount` that fits the device's largest buffer. Its free memory may allow fewer. */
export function maxSortCount(
  device: Device,
  options: Omit<SorterOptions, 'maxCount'> & { readonly maxCount?: number },
): number {
  return maxSortCountOn(backendOf(device), options);
}

/** Sorts a typed array of any length in place. If it fails, the arrays are unchanged. */
export async function sort(device: Device, keys: AnyKeyArray, options?: SortOptions): Promise<void> {
  return sortOn(backendOf(device), keys, options);
}

/** The indices that would sort `keys`, which are left unchanged. */
export async function argsort(
  device: Device,
  keys: AnyKeyArray,
  options?: ArgsortOptions,
): Promise<Uint32Array<ArrayBuffer>> {
  return argsortOn(backendOf(device), keys, options);
}
