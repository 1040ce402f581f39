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

async function load(name: GpuBackendName): Promise<BackendModule> {
  const { listDevices, openDevice } = await import(
    name === 'webgpu' ? `@vrdx/${name}/node` : `@vrdx/${name}`
  );
  const { backendOf } = await import(`@vrdx/${name}/backend`);
  return {
    list: listDevices,
    async open({ device, defaults }) {
      const opened = await openDevice(name === 'webgpu' ? { device, defaults } : { device });
      return { backend: backendOf(opened), close: () => opened.destroy() };
    },
  };
}

/** Imported on demand, so that a backend that is missing or broken costs only itself. */
export async function loadBackend(name: GpuBackendName): Promise<BackendModule> {
  try {
    return await load(name);
  } catch (cause) {
    const message = `@vrdx/${name} did not load (${(cause as Error).message}). Install vrdx again.`;
    throw new VrdxError('NO_DEVICE', message, { cause });
  }
}
