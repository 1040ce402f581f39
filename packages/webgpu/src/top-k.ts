import type * as core from '@vrdx/core';
import { createTopKOn, topKOn } from '@vrdx/core/internal';
import { sharedBackend } from './backend.js';
import { runnerBackend } from './runner-backend.js';

export type { SelectorOptions, TopKOptions, TopKResult, TopKTuning } from '@vrdx/core';

export type Selector = core.Selector<GPUBuffer, GPUCommandEncoder | GPUComputePassEncoder, GPUQuerySet>;
export type SelectorEncodeOptions = core.SelectorEncodeOptions<GPUBuffer, GPUQuerySet>;

/** Prepares to take the first `k` keys of each row of GPU buffers, in sorted order. */
export async function createTopK(device: GPUDevice, options: core.SelectorOptions): Promise<Selector> {
  return createTopKOn(runnerBackend(device), options);
}

/** The first `k` of the stable sort of each row, by default the largest. `keys` are left unchanged. */
export async function topK<Keys extends core.AnyKeyArray>(
  device: GPUDevice,
  keys: Keys,
  options: core.TopKOptions,
): Promise<core.TopKResult<Keys>> {
  return topKOn(sharedBackend(device), keys, options);
}
