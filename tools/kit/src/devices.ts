import type { Backend } from '@vrdx/core';
import type { DeviceBuffer } from '@vrdx/core/internal';
import { closeCub, closePyTorch } from '@vrdx/peers';
import * as vulkan from '@vrdx/vulkan';
import * as vulkanBackend from '@vrdx/vulkan/backend';
import * as webgpuBackend from '@vrdx/webgpu/backend';
import * as webgpu from '@vrdx/webgpu/node';

/** `webgpu-defaults` has WebGPU's default limits and no subgroups. */
export type DeviceName = 'vulkan' | 'webgpu' | 'webgpu-defaults';

type Opened = Backend & { readonly device: { destroy(): void } };

const states = new WeakMap<Backend, DeviceBuffer>();

async function open(name: DeviceName): Promise<Opened> {
  const plain: Opened =
    name === 'vulkan'
      ? vulkanBackend.backendOf(await vulkan.openDevice())
      : webgpuBackend.backendOf(await webgpu.openDevice({ defaults: name === 'webgpu-defaults' }));
  const backend: Opened = {
    ...plain,
    async createBuffer(size, role) {
      const buffer = await plain.createBuffer(size, role);
      if (role === 'state') states.set(backend, buffer);
      return buffer;
    },
  };
  return backend;
}

/** The state buffer of the sorter that was last made on a backend from `backendNamed`. */
export function newestState(backend: Backend): DeviceBuffer {
  return states.get(backend) as DeviceBuffer;
}

const opened = new Map<DeviceName, Promise<Opened>>();

/** Each device is opened once, so that its pipelines last between workloads. */
export function backendNamed(name: DeviceName): Promise<Backend> {
  const opening = opened.get(name) ?? open(name);
  opened.set(name, opening);
  return opening;
}

export async function closeDevices(): Promise<void> {
  closeCub();
  closePyTorch();
  for (const result of await Promise.allSettled(opened.values())) {
    if (result.status === 'fulfilled') result.value.device.destroy();
  }
  opened.clear();
}
