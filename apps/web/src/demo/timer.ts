export interface Timer {
  readonly timestampWrites: GPUComputePassTimestampWrites;
  /** The milliseconds between the timestamps of the latest submit. */
  read(): Promise<number>;
  destroy(): void;
}

/** For a device that has 'timestamp-query'. */
export function createTimer(device: GPUDevice): Timer {
  const { COPY_DST, COPY_SRC, MAP_READ, QUERY_RESOLVE } = GPUBufferUsage;
  const querySet = device.createQuerySet({ type: 'timestamp', count: 2 });
  const resolved = device.createBuffer({ size: 16, usage: QUERY_RESOLVE | COPY_SRC });
  return {
    timestampWrites: { querySet, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 },
    async read() {
      const readable = device.createBuffer({ size: 16, usage: MAP_READ | COPY_DST });
      const encoder = device.createCommandEncoder();
      encoder.resolveQuerySet(querySet, 0, 2, resolved, 0);
      encoder.copyBufferToBuffer(resolved, 0, readable, 0, 16);
      device.queue.submit([encoder.finish()]);
      await readable.mapAsync(GPUMapMode.READ);
      const [start, end] = new BigUint64Array(readable.getMappedRange());
      readable.destroy();
      return Math.max(0, Number(end - start) / 1e6);
    },
    destroy() {
      querySet.destroy();
      resolved.destroy();
    },
  };
}
