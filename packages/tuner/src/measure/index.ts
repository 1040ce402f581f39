// Workloads, verification and timing, shared by vrdx's own tools.
export { copyBandwidth } from './bandwidth.js';
export { budgetOf } from './budget.js';
export {
  describeCount,
  describeKind,
  generateData,
  generateItems,
  type HostData,
  itemBytes,
  type Kind,
  ownData,
  type SortSpec,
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
export { ALL_KEY_TYPES, type AnyKeyType, bytesOfKey, wordsOfKeys } from './key-types.js';
export {
  describeOperation,
  inputBytes,
  OPERATIONS,
  type OperationData,
  type OperationName,
  type OperationSpec,
  operationData,
  variantsOf,
} from './operation-data.js';
export { type OperationTimes, prepareOperation, timeOperation } from './operations.js';
export { type Path, pathOf } from './path.js';
export { type RowSpec, rowVariantsOf, topKSpec } from './row-data.js';
export { recordBetween } from './timestamps.js';
export {
  type MeasureOptions,
  measure,
  measureStages,
  type StageTime,
  stageKind,
  summarize,
  type Time,
  type Timing,
  timeOf,
  unchangedInput,
} from './timing.js';
export { CHANGED_ITEMS, fingerprint, type Items, orderProblem } from './verify.js';
export { loadWorkload, NO_PROFILE, type Subject, type Workload } from './workload.js';
