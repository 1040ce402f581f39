export type { Profile } from '@vrdx/core';
export type { Search, TileSample } from '@vrdx/core/internal';
export {
  type AutotuneOptions,
  type AutotuneProgress,
  type AutotuneResult,
  autotune,
  type DroppedCandidate,
} from './search/autotune.js';
export { type AutotuneOperationOptions, autotuneOperation } from './search/operations.js';
export { describeWorkload } from './search/workloads.js';
