import type { DeviceBuffer, QuerySet } from '../../backend.js';
import type { AnyKeyArray, KeyArray, KeyType, NarrowKeyType, Order } from '../../keys.js';
import type { BufferAt, CallOptions, CreateOptions, Runner, TuningOptions } from '../../operation.js';
import type { Tuning } from '../sort/types.js';

/** The sort's parameters apply to the sort of the selected keys. */
export interface TopKTuning extends Tuning {
  /** From this many keys in all rows, groups that cannot hold any of the first k are dropped first. */
  readonly groupsFrom: number;
  /** The most candidates that one workgroup selects from at once. The device may allow fewer, and 256 is the least. */
  readonly selectUpTo: number;
}

export interface TopKOptions extends TuningOptions<TopKTuning> {
  /** Default: the array's own. A `Uint16Array` may hold the bits of `f16` or `bf16` keys. */
  readonly keyType?: KeyType | NarrowKeyType;
  /** How many keys to take from each row, up to its length. */
  readonly k: number;
  /** Default: all keys are one row. */
  readonly rowLength?: number;
  /** Default `descending`: the largest keys. */
  readonly order?: Order;
}

/** `k` for each row, in sorted order. Indices count from the row's start. */
export interface TopKResult<Keys extends AnyKeyArray = KeyArray> {
  readonly keys: Keys;
  readonly indices: Uint32Array<ArrayBuffer>;
}

export interface SelectorOptions extends TopKOptions, CreateOptions<TopKTuning> {
  readonly keyType: KeyType | NarrowKeyType;
}

export interface SelectorEncodeOptions<Buffer = DeviceBuffer, Queries = QuerySet>
  extends CallOptions<Buffer, Queries> {
  /** Only read. */
  readonly keys: BufferAt<Buffer>;
  /** Each receives `k` items for each row. One of the two may be left out. */
  readonly outputKeys?: BufferAt<Buffer>;
  readonly outputIndices?: BufferAt<Buffer>;
}

export type Selector<Buffer = DeviceBuffer, Encoder = unknown, Queries = QuerySet> = Runner<
  TopKTuning,
  Encoder,
  SelectorEncodeOptions<Buffer, Queries>
>;
