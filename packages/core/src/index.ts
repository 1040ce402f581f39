export type { Backend } from './backend.js';
export type { DeviceIdentity, DeviceInfo, Limits } from './device.js';
export { VrdxError, type VrdxErrorCode } from './errors.js';
export type {
  AnyKeyArray,
  KeyArray,
  KeyType,
  NarrowKeyArray,
  NarrowKeyType,
  Order,
  ValueArray,
  ValueMode,
} from './keys.js';
export type { BufferAt, TuningSource } from './operation.js';
export type { ChunkTuning } from './operations/chunks/tuning.js';
export type { Compactor, CompactorEncodeOptions, CompactorOptions } from './operations/compaction/index.js';
export type { Gatherer, GathererEncodeOptions, GathererOptions } from './operations/gather/index.js';
export type { RangeFinder, RangeFinderEncodeOptions, RangeFinderOptions } from './operations/ranges/index.js';
export type { Scan, ScanEncodeOptions, ScanOptions } from './operations/scan/index.js';
export type * from './operations/sort/types.js';
export type * from './operations/topk/types.js';
export type { Profile } from './profile/format.js';
export type { TileTuning } from './tuning.js';
