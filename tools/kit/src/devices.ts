import type { Backend } from '@vrdx/core';

/** `webgpu-defaults` has WebGPU's default limits and no subgroups. */
export type DeviceName = 'vulkan' | 'webgpu' | 'webgpu-defaults';

interface Opened {
  readonly backend: Backend;
  readonly device: { destroy(): void };
}

async function open(name: DeviceName): Promise<Opened> {
  if (name === 'vulkan') {
    const [{ openDevice }, { backendOf }] = [
      await import(`@vrdx/${name}`),
      await import(`@vrdx/${name}/backend`),
    ];
    const device = await openDevice();
    return { device, backend: backendOf(device) };
  }
  const [{ openDevice }, { backendOf }] = [
    await import('@vrdx/webgpu/node'),
    await import('@vrdx/webgpu/backend'),
  ];
  const device = await openDevice({ defaults: name === 'webgpu-defaults' });
  return { device, backend: backendOf(device) };
}

const opened = new Map<DeviceName, Promise<Opened>>();

/** Each device is opened once, so that its pipelines last between workloads. */
export async function backendNamed(name: DeviceName): Promise<Backend> {
  const opening = opened.get(name) ?? open(name);
  opened.set(name, opening);
  return (await opening).backend;
}

export async function closeDevices(): Promise<void> {
  for (const result of await Promise.allSettled(opened.values())) {
    if (result.status === 'fulfilled') result.value.device.destroy();
  }
  opened.clear();
}
