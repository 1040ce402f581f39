import { STEPS, type Step } from './renderer.js';

export interface Timer {
  readonly timestamps: Record<Step, GPUComputePassTimestampWrites>;
  /** The milliseconds that each of STEPS took when it last ran. */
  read(): Promise<number[]>;
  destroy(): void;
}

/** For a device that has 'timestamp-query'. */
export function createTimer(device: GPUDevice): Timer {
  const { COPY_DST, COPY_SRC, MAP_READ, QUERY_RESOLVE } = GPUBufferUsage;
  const querySet = device.createQuerySet({ type: 'timestamp', count: 2 * STEPS.length });
  const size = 8 * querySet.count;
  const resolved = device.createBuffer({ size, usage: QUERY_RESOLVE | COPY_SRC });
  const writes = STEPS.map((step, i) => [
    step,
    { querySet, beginningOfPassWriteIndex: 2 * i, endOfPassWriteIndex: 2 * i + 1 },
  ]);
  return {
    timestamps: Object.fromEntries(writes),
    async read() {
      const readable = device.createBuffer({ size, usage: MAP_READ | COPY_DST });
      const encoder = device.createCommandEncoder();
      encoder.resolveQuerySet(querySet, 0, querySet.count, resolved, 0);
      encoder.copyBufferToBuffer(resolved, 0, readable, 0, size);
      device.queue.submit([encoder.finish()]);
      await readable.mapAsync(GPUMapMode.READ);
      const times = new BigUint64Array(readable.getMappedRange().slice(0));
      readable.destroy();
      return STEPS.map((_, i) => Math.max(0, Number(times[2 * i + 1] - times[2 * i]) / 1e6));
    },
    destroy() {
      querySet.destroy();
      resolved.destroy();
    },
  };
}
