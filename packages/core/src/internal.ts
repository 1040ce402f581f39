// Shared by the vrdx packages, which are versioned together. Not a public interface.
export type * from './backend.js';
export * from './keys.js';
export * from './plan/types.js';
export * from './tuning.js';
