import { fork } from 'node:child_process';
import { type Backend, type DeviceInfo, VrdxError } from '@vrdx/core';

/** Fastest first. */
export const GPU_BACKENDS = ['vulkan', 'webgpu'] as const;
export type GpuBackendName = (typeof GPU_BACKENDS)[number];

export interface OpenBackend {
  readonly backend: Backend;
  close(): void;
}

interface Choice {
  readonly device?: string | number;
  readonly defaults?: boolean;
}

interface BackendModule {
  list(): Promise<DeviceInfo[]>;
  open(choice: Choice): Promise<OpenBackend>;
}

const LOADERS: Record<GpuBackendName, () => Promise<BackendModule>> = {
  async vulkan() {
    const { listDevices, openDevice } = await import('@vrdx/vulkan');
    const { backendOf } = await import('@vrdx/vulkan/backend');
    return {
      list: listDevices,
      async open({ device }) {
        const opened = await openDevice({ device });
        return { backend: backendOf(opened), close: () => opened.destroy() };
      },
    };
  },
  async webgpu() {
    const { listDevices, openDevice } = await import('@vrdx/webgpu/node');
    const { backendOf } = await import('@vrdx/webgpu/backend');
    return {
      list: listDevices,
      async open({ device, defaults }) {
        const opened = await openDevice({ device, defaults });
        return { backend: backendOf(opened), close: () => opened.destroy() };
      },
    };
  },
};

/** Asks in another process, because Dawn writes warnings about missing drivers straight to stderr. */
export function hasWebGpuHardware(): Promise<boolean> {
  const stdio = ['ignore', 'ignore', 'ignore', 'ipc'] as const;
  const probe = fork(new URL('backends-probe.js', import.meta.url), { stdio: [...stdio], execArgv: [] });
  return new Promise((resolve) => {
    probe.on('message', (found) => resolve(found === true));
    // A driver that crashes is of no use. If no process starts, Dawn is asked here after all.
    probe.on('close', () => resolve(false)).on('error', () => resolve(true));
  });
}

/** Imported on demand, so that a backend that is missing or broken costs only itself. */
export async function loadBackend(name: GpuBackendName): Promise<BackendModule> {
  try {
    return await LOADERS[name]();
  } catch (cause) {
    const message = `@vrdx/${name} did not load (${(cause as Error).message}). Install vrdx again.`;
    throw new VrdxError('NO_DEVICE', message, { cause });
  }
}
