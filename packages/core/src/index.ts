export type { Backend } from './backend.js';
export type { DeviceIdentity, DeviceInfo, Limits } from './device.js';
export { VrdxError, type VrdxErrorCode } from './errors.js';
export type { KeyArray, KeyType, Order, ValueArray, ValueMode } from './keys.js';
export type { Profile } from './profile/format.js';
export type * from './sorter-types.js';
export type { Tuning } from './tuning.js';
