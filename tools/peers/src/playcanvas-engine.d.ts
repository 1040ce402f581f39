// The little that we use of the engine. Its own declarations hide some of this.
declare module 'playcanvas/build/playcanvas.min.mjs' {
  export const RADIX_SORT_PORTABLE: number;
  export const RADIX_SORT_ONESWEEP: number;

  export class WebgpuGraphicsDevice {
    constructor(canvas: object, options: object);
    commandEncoder: GPUCommandEncoder | null;
    initFromGpuDevice(adapter: { info: GPUAdapterInfo }, device: GPUDevice): void;
    submit(): void;
    readonly indirectDispatchBuffer: StorageBuffer;
    getIndirectDispatchSlot(count: number): number;
  }

  export class StorageBuffer {
    constructor(device: WebgpuGraphicsDevice, byteSize: number);
    byteSize: number;
    impl: { buffer: GPUBuffer };
  }

  export class ComputeRadixSort {
    constructor(device: WebgpuGraphicsDevice, options: { kind: number; indirect?: boolean });
    readonly sortedIndices: StorageBuffer;
    sort(
      keys: StorageBuffer,
      count: number,
      bits: number,
      values: StorageBuffer,
      skipLastKeyWrite: boolean,
      keysInPlace: boolean,
    ): void;
    /** The number of grids, and the keys for each workgroup of each. */
    prepareIndirect(): Uint32Array;
    sortIndirect(
      keys: StorageBuffer,
      maxCount: number,
      bits: number,
      slot: number,
      count: StorageBuffer,
      values: undefined,
      skipLastKeyWrite: boolean,
      keysInPlace: boolean,
    ): void;
    destroy(): void;
  }
}
