import type { Backend, KeyArray, Order } from '@vrdx/core';
import { argsortOn, sortOn } from '@vrdx/core/internal';
import * as cpu from '@vrdx/cpu';
import { type DeviceOptions, openBackend, openHardwareBackend } from '../../device.js';
import { UsageError } from '../../exit.js';
import { notice } from '../../output.js';

/** What sorts the keys: a device, or the CPU when `backend` is absent. */
export interface Engine {
  readonly backend?: Backend;
  sort(keys: KeyArray, options: { order: Order }): Promise<unknown>;
  argsort(keys: KeyArray, options: { order: Order }): Promise<Uint32Array>;
  close(): void;
}

const CPU: Engine = { sort: cpu.sort, argsort: cpu.argsort, close() {} };

/** The CPU sort is far faster than shaders on a software driver, so those run only when they are asked for. */
export async function openEngine(options: DeviceOptions): Promise<Engine> {
  if (options.backend === 'cpu') {
    if (options.device !== undefined) throw new UsageError('--device has no meaning with --backend cpu.');
    return CPU;
  }
  const automatic = options.backend === 'auto' && options.device === undefined;
  const opened = await (automatic ? openHardwareBackend(options) : openBackend(options));
  if (!opened) {
    notice('No hardware GPU was found, so the CPU sorts. `vrdx devices` shows what was found.');
    return CPU;
  }
  return {
    ...opened,
    sort: (keys, sortOptions) => sortOn(opened.backend, keys, sortOptions),
    argsort: (keys, sortOptions) => argsortOn(opened.backend, keys, sortOptions),
  };
}
