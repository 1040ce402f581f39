import type * as core from '@vrdx/core';
import type { AnyKeyArray, ArgsortOptions, SorterOptions, SortOptions } from '@vrdx/core';
import { argsortOn, createSorterOn, maxSortCountOn, sortOn } from '@vrdx/core/internal';
import { sharedBackend } from './backend.js';
import { runnerBackend } from './runner-backend.js';

export {
  type AnyKeyArray,
  type ArgsortOptions,
  type KeyArray,
  type KeyType,
  type NarrowKeyArray,
  type NarrowKeyType,
  type Order,
  type SorterOptions,
  type SortOptions,
  type Tuning,
  type TuningSource,
  type ValueArray,
  type ValueMode,
  VrdxError,
  type VrdxErrorCode,
} from '@vrdx/core';
export * from './around.js';
export { type DeviceRequirements, deviceRequirements } from './limits.js';
export * from './top-k.js';

export type Sorter = core.Sorter<GPUBuffer, GPUCommandEncoder | GPUComputePassEncoder, GPUQuerySet>;
export type EncodeOptions = core.EncodeOptions<GPUBuffer, GPUQuerySet>;

/** Compiles the kernels and allocates the scratch for sorting GPU buffers of up to `maxCount` keys. */
export async function createSorter(device: GPUDevice, options: SorterOptions): Promise<Sorter> {
  return createSorterOn(runnerBackend(device), options);
}

/** The largest `maxCount` that the device's buffer limits allow with these options. */
export function maxSortCount(
  device: GPUDevice,
  options: Omit<SorterOptions, 'maxCount'> & { readonly maxCount?: number },
): number {
  return maxSortCountOn(sharedBackend(device), options);
}

/** Sorts a typed array of any length in place. If it fails, the arrays are unchanged. */
export async function sort(device: GPUDevice, keys: AnyKeyArray, options?: SortOptions): Promise<void> {
  return sortOn(sharedBackend(device), keys, options);
}

/** The indices that would sort `keys`, which are left unchanged. */
export async function argsort(
  device: GPUDevice,
  keys: AnyKeyArray,
  options?: ArgsortOptions,
): Promise<Uint32Array<ArrayBuffer>> {
  return argsortOn(sharedBackend(device), keys, options);
}
