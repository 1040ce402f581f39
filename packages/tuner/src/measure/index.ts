// Workloads, verification and timing, shared by vrdx's own tools.
export { copyBandwidth } from './bandwidth.js';
export {
  arraysOf,
  generateData,
  generateItems,
  type HostData,
  sortRequest,
  type WorkloadSpec,
} from './data.js';
export {
  ADVERSARIAL,
  DISTRIBUTIONS,
  type Distribution,
  generateKeys,
  type KeySpec,
  suits,
} from './distributions.js';
export { type HostSort, measureOnHost } from './host.js';
export {
  type MeasureOptions,
  measure,
  measureStages,
  recordBetween,
  type StageTime,
  stageKind,
  summarize,
  type Timing,
} from './timing.js';
export { CHANGED_ITEMS, fingerprint, type Items, orderProblem } from './verify.js';
export { aimedAt, loadWorkload, NO_PROFILE, type Subject, type Workload } from './workload.js';
