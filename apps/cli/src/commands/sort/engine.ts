import type { Backend } from '@vrdx/core';
import { argsortOn, sortOn, topKOn } from '@vrdx/core/internal';
import * as cpu from '@vrdx/cpu';
import { type DeviceOptions, fallBack, openBackend, openHardwareBackend } from '../../device.js';
import { UsageError } from '../../exit.js';
import type { Sorter } from '../../files/types.js';
import { notice } from '../../output.js';

/** What sorts the keys: a device, or the CPU when `backend` is absent. */
export interface Engine extends Sorter {
  readonly backend?: Backend;
  close(): void;
}

/** The CPU sort is far faster than shaders on a software driver, so those run only when they are asked for. */
export async function openEngine(options: DeviceOptions): Promise<Engine> {
  if (options.backend === 'cpu') {
    if (options.device !== undefined) throw new UsageError('--device has no meaning with --backend cpu.');
    return { sort: cpu.sort, argsort: cpu.argsort, topK: cpu.topK, close() {} };
  }
  const automatic = options.backend === 'auto' && options.device === undefined;
  const open = automatic ? openHardwareBackend : openBackend;
  let opened = await open(options);
  if (!opened) notice('No hardware GPU was found, so the CPU sorts. `vrdx devices` shows what was found.');

  // A driver is checked within its first sort, and a sort that fails leaves its arrays as they were.
  async function run<T>(onDevice: (backend: Backend) => Promise<T>, onCpu: () => Promise<T>): Promise<T> {
    if (!opened) return onCpu();
    const { backend, close } = opened;
    try {
      return await onDevice(backend);
    } catch (error) {
      const next = fallBack(options, backend, error);
      opened = undefined;
      close();
      opened = await open(next);
      if (!opened) notice('WebGPU has no hardware GPU, so the CPU sorts.');
      return run(onDevice, onCpu);
    }
  }
  return {
    get backend() {
      return opened?.backend;
    },
    sort: (keys, how) =>
      run<unknown>(
        (backend) => sortOn(backend, keys, how),
        () => cpu.sort(keys, how),
      ),
    argsort: (keys, how) =>
      run(
        (backend) => argsortOn(backend, keys, how),
        () => cpu.argsort(keys, how),
      ),
    topK: (keys, how) =>
      run(
        (backend) => topKOn(backend, keys, how),
        () => cpu.topK(keys, how),
      ),
    close: () => opened?.close(),
  };
}
