import type * as core from '@vrdx/core';
import { createTopKOn, topKOn } from '@vrdx/core/internal';
import { backendOf } from './backend.js';
import type { CommandEncoder, Device, DeviceBuffer, QuerySet } from './types.js';

export type { SelectorOptions, TopKOptions, TopKResult, TopKTuning } from '@vrdx/core';

export type Selector = core.Selector<DeviceBuffer, CommandEncoder, QuerySet>;
export type SelectorEncodeOptions = core.SelectorEncodeOptions<DeviceBuffer, QuerySet>;

/** Prepares to take the first `k` keys of each row of GPU buffers, in sorted order. */
export async function createTopK(device: Device, options: core.SelectorOptions): Promise<Selector> {
  return createTopKOn(backendOf(device), options);
}

/** The first `k` of the stable sort of each row, by default the largest. `keys` are left unchanged. */
export async function topK<Keys extends core.AnyKeyArray>(
  device: Device,
  keys: Keys,
  options: core.TopKOptions,
): Promise<core.TopKResult<Keys>> {
  return topKOn(backendOf(device), keys, options);
}
