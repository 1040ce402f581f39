// The part of the backend that operations on GPU buffers need, so that their bundles hold no more.
import type { DeviceInfo } from '@vrdx/core';
import { type RunnerBackend, refuse, STORAGE_USAGE, show } from '@vrdx/core/internal';
import { profilesFor } from '@vrdx/profiles';
import { COPY_DST, COPY_SRC, INDIRECT, MAP_READ, UNIFORM } from './flags.js';
import { NATIVE_SUBGROUPS } from './generated/subgroups.js';
import { createGuard, type Guard } from './guard.js';
import { describe } from './limits.js';
import { createCompiler, type Pipeline } from './pipelines.js';
import { checkEncoder, type Encoder, record } from './record.js';
import type { SubgroupSource } from './wgsl.js';

export interface WebgpuRunnerBackend extends RunnerBackend<GPUBuffer, Encoder, GPUQuerySet, Pipeline> {
  readonly device: GPUDevice;
  readonly guard: Guard;
  createEncoder(): GPUCommandEncoder;
}

function checkBuffer(value: unknown, name: string): GPUBuffer {
  if (!('mapAsync' in Object(value))) {
    refuse('INVALID_ARGUMENT', `${name} is ${show(value)}; pass a GPUBuffer or { buffer, offset }`);
  }
  const buffer = value as GPUBuffer;
  if (!(buffer.usage & STORAGE_USAGE)) {
    refuse('MISSING_USAGE', `${name} has usage 0x${buffer.usage.toString(16)}; add GPUBufferUsage.STORAGE`);
  }
  return buffer;
}

export function createRunnerBackend(
  device: GPUDevice,
  info: DeviceInfo,
  emulation?: SubgroupSource,
): WebgpuRunnerBackend {
  const guard = createGuard(device);
  const native: SubgroupSource = (workgroupSize) =>
    `${NATIVE_SUBGROUPS}const SG_WORKGROUP_SIZE=${workgroupSize}u;const SG_MAX_SIZE=${info.limits.subgroups?.max}u;`;

  return {
    device,
    guard,
    info,
    profiles: profilesFor(info.identity),
    write: (buffer, data, offset = 0) =>
      guard.run('uploading', () => device.queue.writeBuffer(buffer, offset, data)),
    read: (buffer, into, offset = 0) =>
      guard.run('reading back', async () => {
        const size = into.byteLength;
        const staging = device.createBuffer({ size, usage: MAP_READ | COPY_DST });
        const encoder = device.createCommandEncoder();
        encoder.copyBufferToBuffer(buffer, offset, staging, 0, size);
        device.queue.submit([encoder.finish()]);
        await staging.mapAsync(MAP_READ);
        new Uint8Array(into.buffer, into.byteOffset).set(new Uint8Array(staging.getMappedRange()));
        staging.destroy();
      }),
    submit: (encoder: GPUCommandEncoder) =>
      guard.run('submitting', () => {
        device.queue.submit([encoder.finish()]);
        return device.queue.onSubmittedWorkDone();
      }),
    checkBuffer,
    async createBuffer(size, role) {
      if (size > device.limits.maxBufferSize) {
        refuse(
          'OUT_OF_MEMORY',
          `A buffer of ${size} bytes is over the limit of ${device.limits.maxBufferSize}`,
        );
      }
      const usage = STORAGE_USAGE | COPY_SRC | COPY_DST | (role ? UNIFORM | INDIRECT : 0);
      return guard.run(`allocating ${size} bytes`, () => device.createBuffer({ label: 'vrdx', size, usage }));
    },
    createEncoder: () => device.createCommandEncoder(),
    checkEncoder(value, timestamps) {
      guard.checkAlive();
      return checkEncoder(value, timestamps);
    },
    compile: createCompiler(device, guard, emulation ?? native),
    record: (encoder, launches, timestamps) => record(device, encoder, launches, timestamps),
  };
}

const backends = new WeakMap<GPUDevice, WebgpuRunnerBackend>();

/** The same object each time. */
export function runnerBackend(device: GPUDevice): WebgpuRunnerBackend {
  if (!('createComputePipelineAsync' in Object(device))) {
    refuse('INVALID_ARGUMENT', `device is ${show(device)}; pass a GPUDevice`);
  }
  const backend = backends.get(device) ?? createRunnerBackend(device, describe(device, device.adapterInfo));
  backends.set(device, backend);
  return backend;
}
