// Workloads, verification and timing, shared by vrdx's own tools.
export { copyBandwidth } from './bandwidth.js';
export {
  DISTRIBUTIONS,
  type Distribution,
  generateKeys,
  type KeySpec,
  suits,
  wordsOf,
} from './distributions.js';
export {
  type MeasureOptions,
  measure,
  measureStages,
  type StageTime,
  summarize,
  type Timing,
} from './timing.js';
export { fingerprint, type Items, orderProblem, outputProblem, positions } from './verify.js';
export { loadWorkload, type Subject, type Workload, type WorkloadSpec } from './workload.js';
