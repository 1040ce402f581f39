export type { Backend } from './backend.js';
export type { DeviceIdentity, DeviceInfo, Limits } from './device.js';
export { VrdxError, type VrdxErrorCode } from './errors.js';
export type { KeyArray, KeyType, Order, ValueArray, ValueMode } from './keys.js';
export type { BufferAt, TuningSource } from './operation.js';
export type * from './operations/sort/types.js';
export type { Profile } from './profile/format.js';
