import type { Backend } from '@vrdx/core';
import type { DeviceBuffer } from '@vrdx/core/internal';
import { recordBetween, type Subject, type Workload } from '@vrdx/tuner/measure';
import type { WebgpuBackend } from '@vrdx/webgpu/backend';
import type * as Engine from 'playcanvas/build/playcanvas.min.mjs';

export type PlayCanvasKind = 'onesweep' | 'portable';

export interface PlayCanvasSort extends Subject {
  destroy(): void;
}

/** Runs the engine on our own device, so that both sorts can be interleaved in one submit. */
function adopt(engine: typeof Engine, device: GPUDevice): Engine.WebgpuGraphicsDevice {
  const gpu = { getPreferredCanvasFormat: () => 'rgba8unorm' };
  const canvas = {
    width: 1,
    height: 1,
    ownerDocument: { defaultView: { navigator: { gpu } } },
    getContext: () => null,
    getBoundingClientRect: () => ({ width: 1, height: 1 }),
  };
  const graphics = new engine.WebgpuGraphicsDevice(canvas, { antialias: false });
  graphics.initFromGpuDevice({ info: device.adapterInfo }, device);
  graphics.submit();
  return graphics;
}

function wrap(
  engine: typeof Engine,
  graphics: Engine.WebgpuGraphicsDevice,
  buffer: unknown,
): Engine.StorageBuffer {
  const storage = new engine.StorageBuffer(graphics, 4);
  storage.impl.buffer = buffer as GPUBuffer;
  storage.byteSize = storage.impl.buffer.size;
  return storage;
}

/** PlayCanvas's sort of a workload of u32 pairs on a WebGPU backend. */
export async function createPlayCanvasSort(
  workload: Workload,
  kind: PlayCanvasKind,
): Promise<PlayCanvasSort> {
  const { backend, spec, target } = workload;
  if (backend.info.identity.backend !== 'webgpu' || spec.keyType !== 'u32' || spec.values !== 'u32') {
    throw new Error('PlayCanvas sorts only u32 keys with u32 values, on WebGPU.');
  }
  const engine = await import('playcanvas/build/playcanvas.min.mjs');
  const graphics = adopt(engine, (backend as WebgpuBackend).device);
  const [keys, values] = [target.keys, target.values].map((buffer) => wrap(engine, graphics, buffer));
  const sorter = new engine.ComputeRadixSort(graphics, {
    kind: kind === 'onesweep' ? engine.RADIX_SORT_ONESWEEP : engine.RADIX_SORT_PORTABLE,
  });
  return {
    encode(encoder, { timestampWrites }) {
      graphics.commandEncoder = encoder as GPUCommandEncoder;
      recordBetween(backend, encoder, timestampWrites, () =>
        sorter.sort(keys, spec.count, 32, values, false, true),
      );
      graphics.commandEncoder = null;
      // Its values end in a buffer of its own. Fetching them for the check is not timed.
      const sorted = { buffer: sorter.sortedIndices.impl.buffer, offset: 0, size: 4 * spec.count };
      backend.copy(encoder, sorted, { buffer: values.impl.buffer, offset: 0 });
    },
    destroy: () => sorter.destroy(),
  };
}

/**
 * PlayCanvas's OneSweep as its splat renderer calls it: on the low `bits` of the keys, with a count on the GPU, making
 * its own indices. It overwrites the keys, and is spared writing them in its last pass.
 */
export async function createPlayCanvasIndirectSort(
  backend: Backend,
  keys: DeviceBuffer,
  maxCount: number,
  count: number,
  bits: number,
): Promise<PlayCanvasSort & { order(): DeviceBuffer }> {
  const { device } = backend as WebgpuBackend;
  const engine = await import('playcanvas/build/playcanvas.min.mjs');
  const graphics = adopt(engine, device);
  const sorter = new engine.ComputeRadixSort(graphics, { kind: engine.RADIX_SORT_ONESWEEP, indirect: true });
  // In a frame a kernel writes the count and the grids. Here they are in place, and cost no time.
  const [grids, ...keysPerWorkgroup] = sorter.prepareIndirect();
  const slot = graphics.getIndirectDispatchSlot(grids);
  const words = keysPerWorkgroup.slice(0, grids).flatMap((each) => [Math.ceil(count / each), 1, 1]);
  device.queue.writeBuffer(graphics.indirectDispatchBuffer.impl.buffer, 12 * slot, Uint32Array.from(words));
  const word = await backend.createBuffer(4);
  await backend.write(word, Uint32Array.of(count));
  const [ownKeys, ownCount] = [keys, word].map((buffer) => wrap(engine, graphics, buffer));
  return {
    encode(encoder, { timestampWrites }) {
      graphics.commandEncoder = encoder as GPUCommandEncoder;
      recordBetween(backend, encoder, timestampWrites, () =>
        sorter.sortIndirect(ownKeys, maxCount, bits, slot, ownCount, undefined, true, true),
      );
      graphics.commandEncoder = null;
    },
    order: () => sorter.sortedIndices.impl.buffer,
    destroy() {
      sorter.destroy();
      word.destroy();
    },
  };
}
