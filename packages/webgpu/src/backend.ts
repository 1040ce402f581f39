import { type Backend, type BackendOverrides, refuse, STORAGE_USAGE, show } from '@vrdx/core/internal';
import { profilesFor } from '@vrdx/profiles';
import { COPY_DST, COPY_SRC, INDIRECT, QUERY_RESOLVE, UNIFORM } from './flags.js';
import { createGuard } from './guard.js';
import { describe } from './limits.js';
import { createCompiler, type Pipeline } from './pipelines.js';
import { checkEncoder, type Encoder, record } from './record.js';
import { createTransfers } from './transfers.js';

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

function createBackend(device: GPUDevice, overrides: BackendOverrides = {}): WebgpuBackend {
  const info = describe(device, device.adapterInfo, overrides);
  const guard = createGuard(device);
  const { inOrder, write, read } = createTransfers(device, guard);
  const allocate = (size: number, usage: number) =>
    guard.run(`allocating ${size} bytes`, () => device.createBuffer({ label: 'vrdx', size, usage }));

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
    compile: createCompiler(device, guard, {
      subgroups: info.limits.subgroups,
      emulatedSubgroupSize: overrides.emulatedSubgroupSize,
    }),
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

/** The device as `@vrdx/tuner` takes it. With no overrides, the same object each time. */
export function backendOf(device: GPUDevice, overrides?: BackendOverrides): WebgpuBackend {
  if (!('createComputePipelineAsync' in Object(device))) {
    refuse('INVALID_ARGUMENT', `device is ${show(device)}; pass a GPUDevice`);
  }
  if (overrides) return createBackend(device, overrides);
  const backend = backends.get(device) ?? createBackend(device);
  backends.set(device, backend);
  return backend;
}
