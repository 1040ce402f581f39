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

/** Imported on demand, so that a backend that is missing or broken costs only itself. */
export async function loadBackend(name: GpuBackendName): Promise<BackendModule> {
  try {
    return await LOADERS[name]();
  } catch (cause) {
    const message = `@vrdx/${name} did not load (${(cause as Error).message}). Install vrdx again.`;
    throw new VrdxError('NO_DEVICE', message, { cause });
  }
}
