import type { DeviceInfo } from '@vrdx/core';
import {
  type Backend,
  type BackendOverrides,
  overrideLimits,
  refuse,
  STORAGE_USAGE,
  show,
} from '@vrdx/core/internal';
import { profilesFor } from '@vrdx/profiles';
import { matchSourceWgsl } from '@vrdx/subgroup/internal';
import { COPY_DST, COPY_SRC, INDIRECT, QUERY_RESOLVE, UNIFORM } from './flags.js';
import { NATIVE_SUBGROUPS } from './generated/subgroups.js';
import { createGuard } from './guard.js';
import { describe } from './limits.js';
import { createCompiler, type Pipeline } from './pipelines.js';
import { checkEncoder, type Encoder, record } from './record.js';
import { createTransfers } from './transfers.js';
import type { SubgroupSource } from './wgsl.js';

export interface WebgpuBackend extends Backend<GPUBuffer, Encoder, GPUQuerySet, Pipeline> {
  readonly device: GPUDevice;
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

function createBackend(device: GPUDevice, info: DeviceInfo, emulation?: SubgroupSource): WebgpuBackend {
  const guard = createGuard(device);
  const { inOrder, write, read } = createTransfers(device, guard);
  const allocate = (size: number, usage: number) =>
    guard.run(`allocating ${size} bytes`, () => device.createBuffer({ label: 'vrdx', size, usage }));

  const native: SubgroupSource = (workgroupSize) =>
    `${NATIVE_SUBGROUPS}const SG_WORKGROUP_SIZE=${workgroupSize}u;const SG_MAX_SIZE=${info.limits.subgroups?.max}u;`;

  const submit = async (encoder: GPUCommandEncoder) => {
    // In an object, so that the queue moves on while the GPU works.
    const { done } = await inOrder(() => ({
      done: guard.run('submitting', () => {
        device.queue.submit([encoder.finish()]);
        return device.queue.onSubmittedWorkDone();
      }),
    }));
    await done;
  };

  return {
    device,
    info,
    profiles: profilesFor(info.identity),
    write,
    read,
    submit,
    checkBuffer,
    async createBuffer(size, role) {
      if (size > device.limits.maxBufferSize) {
        refuse(
          'OUT_OF_MEMORY',
          `A buffer of ${size} bytes is over the limit of ${device.limits.maxBufferSize}`,
        );
      }
      return allocate(size, STORAGE_USAGE | COPY_SRC | COPY_DST | (role ? UNIFORM | INDIRECT : 0));
    },
    createEncoder: () => device.createCommandEncoder(),
    checkEncoder(value, timestamps) {
      guard.checkAlive();
      return checkEncoder(value, timestamps);
    },
    copy: (encoder: GPUCommandEncoder, from, to) =>
      encoder.copyBufferToBuffer(from.buffer, from.offset, to.buffer, to.offset, from.size),
    compile: createCompiler(device, guard, emulation ?? native),
    record: (encoder, launches, timestamps) => record(device, encoder, launches, timestamps),
    createQuerySet(count) {
      if (!info.timestamps) refuse('UNSUPPORTED', "The device has no timestamps; request 'timestamp-query'");
      return device.createQuerySet({ type: 'timestamp', count });
    },
    async readTimestamps(querySet) {
      const times = new BigUint64Array(querySet.count);
      const buffer = await allocate(times.byteLength, QUERY_RESOLVE | COPY_SRC);
      const encoder = device.createCommandEncoder();
      encoder.resolveQuerySet(querySet, 0, querySet.count, buffer, 0);
      await Promise.all([submit(encoder), read(buffer, times)]).finally(() => buffer.destroy());
      return times;
    },
  };
}

const backends = new WeakMap<GPUDevice, WebgpuBackend>();

/** The same object each time. Not a public interface. */
export function sharedBackend(device: GPUDevice): WebgpuBackend {
  if (!('createComputePipelineAsync' in Object(device))) {
    refuse('INVALID_ARGUMENT', `device is ${show(device)}; pass a GPUDevice`);
  }
  const backend = backends.get(device) ?? createBackend(device, describe(device, device.adapterInfo));
  backends.set(device, backend);
  return backend;
}

/** The device as `@vrdx/tuner` takes it. With no overrides, the same object each time. */
export function backendOf(device: GPUDevice, overrides?: BackendOverrides): WebgpuBackend {
  const shared = sharedBackend(device);
  if (!overrides) return shared;
  const info = { ...shared.info, limits: overrideLimits(shared.info.limits, overrides) };
  const size = overrides.emulatedSubgroupSize;
  if (!size) return createBackend(device, info);
  return createBackend(device, info, (workgroupSize) =>
    matchSourceWgsl({ workgroupSize, maxSize: size, emulatedSize: size }),
  );
}
