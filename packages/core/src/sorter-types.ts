import type { DeviceBuffer, QuerySet, TimestampWrites } from './backend.js';
import type { KeyType, Order, ValueArray, ValueMode } from './keys.js';
import type { Tuning } from './tuning.js';

export interface TuningOptions {
  /** A parsed profile file, in place of the matched one. */
  readonly profile?: unknown;
  /** Any parameters, over the profile's. */
  readonly tuning?: Partial<Tuning>;
}

export interface SorterOptions extends TuningOptions {
  readonly keyType: KeyType;
  /** At most `maxSortCount(device, options)`. Picks the profile's size bucket. */
  readonly maxCount: number;
  /** `u32` values are carried along; `indices` are generated as 0..n-1. Default `none`. */
  readonly values?: ValueMode;
  readonly order?: Order;
  /** For unsigned keys: order by these bits only, end exclusive. Whole keys move. */
  readonly bits?: readonly [number, number];
  /** Who allocates the scratch buffer. Default `own`. */
  readonly scratch?: 'own' | 'caller';
}

export interface ArgsortOptions extends TuningOptions {
  readonly order?: Order;
  readonly bits?: readonly [number, number];
}

export interface SortOptions extends ArgsortOptions {
  /** Moved with the keys, in place. */
  readonly values?: ValueArray;
}

export type BufferAt<Buffer> = Buffer | { readonly buffer: Buffer; readonly offset?: number };

export interface EncodeOptions<Buffer = DeviceBuffer, Queries = QuerySet> {
  readonly keys: BufferAt<Buffer>;
  readonly values?: BufferAt<Buffer>;
  /** A number, or the place of a u32 on the GPU, which is clamped to `maxCount`. */
  readonly count: number | BufferAt<Buffer>;
  readonly scratch?: BufferAt<Buffer>;
  readonly timestampWrites?: TimestampWrites<Queries>;
  /** Receives a start and an end for each of `sorter.stages`. */
  readonly stageTimestamps?: { readonly querySet: Queries; readonly firstIndex?: number };
}

export type TuningSource = 'caller' | 'profile' | 'stored' | 'published' | 'architecture' | 'default';

export interface Sorter<Buffer = DeviceBuffer, Encoder = unknown, Queries = QuerySet> {
  readonly storageRequirements: { readonly size: number; readonly usage: number; readonly alignment: number };
  readonly tuning: Tuning;
  readonly tuningSource: TuningSource;
  readonly stages: readonly string[];
  /** Records an in-place sort. It never submits and never waits. */
  encode(encoder: Encoder, options: EncodeOptions<Buffer, Queries>): void;
  destroy(): void;
}
