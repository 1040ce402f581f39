import type { DeviceInfo } from '@vrdx/core';

/** Writes, submits and reads take effect in the order of the calls, awaited or not, and need no barriers. */
export interface Device {
  readonly info: DeviceInfo;
  /** Zeroed. Every buffer has every usage, so `usage` is accepted and ignored. */
  createBuffer(descriptor: { readonly size: number; readonly usage?: number }): DeviceBuffer;
  createCommandEncoder(): CommandEncoder;
  createQuerySet(descriptor: { readonly count: number }): QuerySet;
  /** Settles when the work is done. An encoder is submitted once. */
  submit(encoder: CommandEncoder): Promise<void>;
  /** Frees the device and all that it made, once earlier writes, submits and reads are done. It does not wait. */
  destroy(): void;
}

/** Offsets and sizes are in bytes. */
export interface DeviceBuffer {
  readonly size: number;
  /** Leave `data` as it is until the promise settles. */
  write(data: ArrayBufferView | ArrayBufferLike, offset?: number): Promise<void>;
  /** Fills all of `into`. */
  read(into: ArrayBufferView | ArrayBufferLike, offset?: number): Promise<void>;
  /** Writes, submits and reads that were called earlier still complete. */
  destroy(): void;
}

export interface CommandEncoder {
  copyBufferToBuffer(
    source: DeviceBuffer,
    sourceOffset: number,
    destination: DeviceBuffer,
    destinationOffset: number,
    size: number,
  ): void;
  /** Zeroes `size` bytes, by default all from `offset` on. Both are multiples of 4. */
  clearBuffer(buffer: DeviceBuffer, offset?: number, size?: number): void;
}

export interface QuerySet {
  readonly count: number;
  /** The timestamps of all earlier submits, in nanoseconds. One that was never written is 0. */
  read(): Promise<BigUint64Array<ArrayBuffer>>;
  destroy(): void;
}
