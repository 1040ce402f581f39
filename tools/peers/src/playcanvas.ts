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
  const [keys, values] = [target.keys, target.values].map((buffer) => {
    const storage = new engine.StorageBuffer(graphics, 4);
    storage.impl.buffer = buffer as GPUBuffer;
    storage.byteSize = storage.impl.buffer.size;
    return storage;
  });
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
