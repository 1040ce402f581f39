import { type Backend, type BackendOverrides, overrideLimits, refuse } from '@vrdx/core/internal';
import { matchSourceWgsl } from '@vrdx/subgroup/internal';
import { COPY_SRC, QUERY_RESOLVE } from './flags.js';
import type { Pipeline } from './pipelines.js';
import type { Encoder } from './record.js';
import { createRunnerBackend, runnerBackend, type WebgpuRunnerBackend } from './runner-backend.js';
import { createTransfers } from './transfers.js';

export interface WebgpuBackend extends Backend<GPUBuffer, Encoder, GPUQuerySet, Pipeline> {
  readonly device: GPUDevice;
  createEncoder(): GPUCommandEncoder;
}

/** Adds copies, timestamps and fast transfers. It stays the same object, by which the self-check knows a device. */
function complete(backend: WebgpuRunnerBackend): WebgpuBackend {
  const { device, guard, info, submit: submitNow } = backend;
  const { inOrder, write, read } = createTransfers(device, guard);

  const submit = async (encoder: GPUCommandEncoder) => {
    // In an object, so that the queue moves on while the GPU works.
    const { done } = await inOrder(() => ({ done: submitNow(encoder) }));
    await done;
  };

  const added: Pick<WebgpuBackend, 'copy' | 'createQuerySet' | 'readTimestamps'> = {
    copy: (encoder: GPUCommandEncoder, from, to) =>
      encoder.copyBufferToBuffer(from.buffer, from.offset, to.buffer, to.offset, from.size),
    createQuerySet(count) {
      if (!info.timestamps) refuse('UNSUPPORTED', "The device has no timestamps; request 'timestamp-query'");
      return device.createQuerySet({ type: 'timestamp', count });
    },
    async readTimestamps(querySet) {
      const times = new BigUint64Array(querySet.count);
      const buffer = await guard.run('allocating timestamps', () =>
        device.createBuffer({ label: 'vrdx', size: times.byteLength, usage: QUERY_RESOLVE | COPY_SRC }),
      );
      const encoder = device.createCommandEncoder();
      encoder.resolveQuerySet(querySet, 0, querySet.count, buffer, 0);
      await Promise.all([submit(encoder), read(buffer, times)]).finally(() => buffer.destroy());
      return times;
    },
  };
  return Object.assign(backend, added, { write, read, submit });
}

/** The same object each time. Not a public interface. */
export function sharedBackend(device: GPUDevice): WebgpuBackend {
  const backend: WebgpuRunnerBackend & Partial<WebgpuBackend> = runnerBackend(device);
  return backend.copy ? (backend as WebgpuBackend) : complete(backend);
}

/** The device as `@vrdx/tuner` takes it. With no overrides, the same object each time. */
export function backendOf(device: GPUDevice, overrides?: BackendOverrides): WebgpuBackend {
  const shared = sharedBackend(device);
  if (!overrides) return shared;
  const info = { ...shared.info, limits: overrideLimits(shared.info.limits, overrides) };
  const size = overrides.emulatedSubgroupSize;
  if (!size) return complete(createRunnerBackend(device, info));
  const emulation = (workgroupSize: number) =>
    matchSourceWgsl({ workgroupSize, maxSize: size, emulatedSize: size });
  return complete(createRunnerBackend(device, info, emulation));
}
