import type { DeviceInfo } from './device.js';
import type { Kernel } from './plan/kernel.js';
import type { Workgroups } from './plan/plan.js';
import type { MatchedProfile } from './profile/format.js';

export interface DeviceBuffer {
  readonly size: number;
  destroy(): void;
}

export interface QuerySet {
  readonly count: number;
  destroy(): void;
}

export interface BufferRange<Buffer = DeviceBuffer> {
  readonly buffer: Buffer;
  readonly offset: number;
  readonly size: number;
}

/** WebGPU's `GPUComputePassTimestampWrites`, for either backend. */
export interface TimestampWrites<Queries = QuerySet> {
  readonly querySet: Queries;
  readonly beginningOfPassWriteIndex?: number;
  readonly endOfPassWriteIndex?: number;
}

/** A dispatch with its pipeline and buffers filled in. */
export interface Launch<Buffer = DeviceBuffer, Pipeline = unknown> {
  readonly pipeline: Pipeline;
  readonly bindings: readonly BufferRange<Buffer>[];
  readonly parameters: Uint32Array;
  readonly workgroups: Workgroups | BufferRange<Buffer>;
}

/** Makes a device look smaller or different, so that tests reach paths that their drivers would not. */
export interface BackendOverrides {
  /** Lowers limits. `subgroups: undefined` hides subgroups. */
  readonly limits?: Partial<DeviceInfo['limits']>;
  /** Runs the subgroup ranking on emulated subgroups of this width. */
  readonly emulatedSubgroupSize?: number;
}

/** What an operation on GPU buffers needs of a GPU API. Only its self-check writes, reads and submits. */
export interface RunnerBackend<
  Buffer extends DeviceBuffer = DeviceBuffer,
  Encoder = unknown,
  Queries extends QuerySet = QuerySet,
  Pipeline = unknown,
> {
  readonly info: DeviceInfo;
  /** Profiles that suit the device, best first. */
  readonly profiles?: readonly MatchedProfile[];
  /** A `state` buffer can also be bound as a uniform and supply indirect arguments. */
  createBuffer(size: number, role?: 'state'): Promise<Buffer>;
  /** Throws unless `value` is a buffer that kernels of this device can bind. */
  checkBuffer(value: unknown, name: string): Buffer;
  /** Writes, reads and submits take effect in the order of the calls. */
  write(buffer: Buffer, data: ArrayBufferView, offset?: number): Promise<void>;
  read(buffer: Buffer, into: ArrayBufferView, offset?: number): Promise<void>;
  createEncoder(): Encoder;
  /** Throws unless `record` can take this encoder and these timestamps. */
  checkEncoder(value: unknown, timestamps: readonly TimestampWrites<Queries>[]): Encoder;
  /** Cached for the life of the device. */
  compile(kernel: Kernel): Promise<Pipeline>;
  /** Records the launches in order, between the timestamps. There may be no launches. */
  record(
    encoder: Encoder,
    launches: readonly Launch<Buffer, Pipeline>[],
    timestamps?: TimestampWrites<Queries>,
  ): void;
  /** Settles when the work is done. */
  submit(encoder: Encoder): Promise<void>;
}

/** All that a GPU API must supply. Host-array sorts, the tuner and the tests are written on it. */
export interface Backend<
  Buffer extends DeviceBuffer = DeviceBuffer,
  Encoder = unknown,
  Queries extends QuerySet = QuerySet,
  Pipeline = unknown,
> extends RunnerBackend<Buffer, Encoder, Queries, Pipeline> {
  copy(encoder: Encoder, from: BufferRange<Buffer>, to: Omit<BufferRange<Buffer>, 'size'>): void;
  createQuerySet(count: number): Queries;
  /** In nanoseconds. */
  readTimestamps(querySet: Queries): Promise<BigUint64Array>;
}
