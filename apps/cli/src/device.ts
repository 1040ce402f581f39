import { type Backend, type DeviceInfo, VrdxError } from '@vrdx/core';
import { selfCheck } from '@vrdx/core/internal';
import { type Command, Option } from 'commander';
import {
  GPU_BACKENDS,
  type GpuBackendName,
  hasWebGpuHardware,
  loadBackend,
  type OpenBackend,
} from './backends.js';
import { UsageError } from './exit.js';
import { notice } from './output.js';

export interface DeviceOptions {
  readonly backend: 'auto' | GpuBackendName | 'cpu';
  /** Part of a name, or an index. */
  readonly device?: string | number;
  /** WebGPU only: default limits and no subgroups. */
  readonly defaults?: boolean;
}

/** Adds `--backend` and `--device`, which reach the action as `DeviceOptions`. */
export function addDeviceOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--backend <name>', 'auto is the fastest one that has a hardware GPU')
        .choices(['auto', 'webgpu', 'vulkan', 'cpu'])
        .default('auto'),
    )
    .option('--device <name|index>', 'part of a name, or an index, as `vrdx devices` shows them', (text) =>
      /^\d{1,2}$/.test(text) ? Number(text) : text,
    );
}

export function deviceName({ identity }: DeviceInfo): string {
  return identity.device || `${identity.vendor} ${identity.architecture}`.trim() || 'unnamed device';
}

/** For example `NVIDIA H200 (vulkan)`. A software driver is always marked. */
export function describeDevice(info: DeviceInfo): string {
  return `${deviceName(info)} (${info.identity.backend}${info.hardware ? '' : ', software driver'})`;
}

/** The first backend with a device that will do, or why each one has none. */
async function openFirst(options: DeviceOptions, hardwareOnly: boolean): Promise<OpenBackend | string[]> {
  const reasons: string[] = [];
  for (const name of GPU_BACKENDS) {
    if (options.backend !== 'auto' && options.backend !== name) continue;
    if (hardwareOnly && name === 'webgpu' && !(await hasWebGpuHardware())) continue;
    try {
      const opened = await (await loadBackend(name)).open(options);
      if (opened.backend.info.hardware || !hardwareOnly) {
        (await import('./profiles/store.js')).noticeProfiles(opened.backend.info.identity);
        return opened;
      }
      opened.close();
    } catch (error) {
      if (!(error instanceof VrdxError)) throw error;
      reasons.push(`${name}: ${error.message}`);
    }
  }
  return reasons;
}

/** The fastest backend that has a hardware GPU, if any has. */
export async function openHardwareBackend(options: DeviceOptions): Promise<OpenBackend | undefined> {
  const found = await openFirst(options, true);
  return Array.isArray(found) ? undefined : found;
}

/** Opens the chosen device. With no hardware GPU it takes a software driver, and says so. */
export async function openBackend(options: DeviceOptions): Promise<OpenBackend> {
  if (options.backend === 'cpu') {
    throw new UsageError('This command runs shaders, so --backend must be auto, webgpu or vulkan.');
  }
  const automatic = options.backend === 'auto' && options.device === undefined;
  const found = (automatic && (await openHardwareBackend(options))) || (await openFirst(options, false));
  if (Array.isArray(found)) {
    throw new VrdxError('NO_DEVICE', ['No device could be opened.', ...found].join('\n  '));
  }
  const { info } = found.backend;
  if (!info.hardware) {
    const cause = options.device === undefined ? 'No hardware GPU was found. ' : '';
    notice(`${cause}The shaders run on the CPU, through ${describeDevice(info)}.`);
  }
  return found;
}

/** The options to go on with after `error`, which is thrown again unless `auto` met a faulty Vulkan driver. */
export function fallBack(options: DeviceOptions, { info }: Backend, error: unknown): DeviceOptions {
  const isFault = error instanceof VrdxError && error.code === 'DRIVER_FAULT';
  if (!isFault || options.backend !== 'auto' || info.identity.backend !== 'vulkan') throw error;
  notice(`${describeDevice(info)} failed, so WebGPU is tried. ${error.message}`);
  return { ...options, backend: 'webgpu' };
}

/** Runs `work` on the chosen device, and closes the device whatever happens. */
export async function withBackend<T>(
  options: DeviceOptions & { readonly evenIfFaulty?: boolean },
  work: (backend: Backend) => Promise<T>,
): Promise<T> {
  const { backend, close } = await openBackend(options);
  let next: DeviceOptions | undefined;
  try {
    if (options.backend === 'auto' && !options.evenIfFaulty) {
      await selfCheck(backend).catch((error) => {
        next = fallBack(options, backend, error);
      });
    }
    if (!next) return await work(backend);
  } finally {
    close();
  }
  return withBackend(next, work);
}
