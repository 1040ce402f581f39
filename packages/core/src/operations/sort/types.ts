import type { DeviceBuffer, QuerySet } from '../../backend.js';
import type { KeyType, NarrowKeyType, Order, ValueArray, ValueMode } from '../../keys.js';
import type * as operation from '../../operation.js';

export interface Tuning {
  /** How the scatter ranks keys: by subgroup ballots, or with workgroup barriers alone. */
  readonly ranking: 'subgroup' | 'barrier';
  /** Invocations in a workgroup of the count and scatter kernels. */
  readonly workgroupSize: number;
  /** Keys per invocation there. Times `workgroupSize`, it is the tile. */
  readonly partitionDivision: number;
  /** With `sectors`, the scatter spends more stores so that none of them splits a 32-byte sector with the next. */
  readonly writes: 'striped' | 'sectors';
  /** Invocations in a workgroup of the finish kernel, which sorts in shared memory. */
  readonly finishWorkgroupSize: number;
  /** Keys per invocation there. Odd, which avoids bank conflicts. */
  readonly finishDivision: number;
  /** Up to this count, keys that fit one finish workgroup are sorted in one dispatch. */
  readonly singleUpTo: number;
  /** In a sorter with up to this `maxCount`, passes have no spine. */
  readonly spinelessUpTo: number;
  /** From this count (four times it for f32), the GPU skips the passes of digits that all keys share. */
  readonly skipFrom: number;
  /** `adaptive` replaces the passes with two partitions by sampled splitters, and the finish kernel. */
  readonly algorithm: 'plain' | 'adaptive';
  /** From this count, `adaptive` applies. */
  readonly adaptiveFrom: number;
  /** The adaptive sort cuts the keys into about this many parts for each finish workgroup. */
  readonly partsPerRange: number;
}

export type TuningOptions = operation.TuningOptions<Tuning>;

export interface SorterOptions extends operation.CreateOptions<Tuning> {
  readonly keyType: KeyType | NarrowKeyType;
  /** `u32` values are carried along; `indices` are generated as 0..n-1. Default `none`. */
  readonly values?: ValueMode;
  readonly order?: Order;
  /** Order by these bits only, end exclusive. For signed and float keys they end at the top. Whole keys move. */
  readonly bits?: readonly [number, number];
  /** The keys are only read, and the values alone get the result. */
  readonly keepKeys?: boolean;
  /** The sorter comes sooner, and runs slower kernels until its own have compiled. See `fullSpeed`. */
  readonly quickStart?: boolean;
  /** Sorts each row of this many keys alone. Indices then count from the row's start. */
  readonly rowLength?: number;
  /** Sorts each of up to this many segments alone. `encode` then takes their offsets. */
  readonly maxSegments?: number;
}

export interface ArgsortOptions extends TuningOptions {
  /** Default: the array's own. A `Uint16Array` may hold the bits of `f16` or `bf16` keys. */
  readonly keyType?: KeyType | NarrowKeyType;
  readonly order?: Order;
  readonly bits?: readonly [number, number];
  /** Sorts each row of this many keys alone. Indices then count from the row's start. */
  readonly rowLength?: number;
  /** Sorts each segment alone: n + 1 offsets that never decrease. Keys outside them stay. */
  readonly segments?: Uint32Array;
}

export interface SortOptions extends ArgsortOptions {
  /** Moved with the keys, in place. */
  readonly values?: ValueArray;
}

export interface EncodeOptions<Buffer = DeviceBuffer, Queries = QuerySet>
  extends operation.CallOptions<Buffer, Queries> {
  /** Sorted in place, unless the sorter has `keepKeys`. */
  readonly keys: operation.BufferAt<Buffer>;
  readonly values?: operation.BufferAt<Buffer>;
  /** With `maxSegments`: `segmentCount + 1` u32 offsets that never decrease. */
  readonly segments?: operation.BufferAt<Buffer>;
  /** A number, or the place of a u32 on the GPU, which is clamped to `maxSegments`. */
  readonly segmentCount?: number | operation.BufferAt<Buffer>;
}

export type Sorter<Buffer = DeviceBuffer, Encoder = unknown, Queries = QuerySet> = operation.Runner<
  Tuning,
  Encoder,
  EncodeOptions<Buffer, Queries>
>;
