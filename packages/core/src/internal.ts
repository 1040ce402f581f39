// Shared by the vrdx packages, which are versioned together. Not a public interface.
export type * from './backend.js';
export * from './keys.js';
export * from './plan/types.js';
export * from './profile/format.js';
export * from './profile/resolve.js';
export * from './tuning.js';
