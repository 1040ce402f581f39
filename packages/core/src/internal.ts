// Shared by the vrdx packages, which are versioned together. Not a public interface.
export type * from './backend.js';
export * from './host/checks.js';
export * from './host/queue.js';
export * from './host/sort.js';
export * from './keys.js';
export * from './overrides.js';
export { maxPlanCount, planSort } from './plan/plan-sort.js';
export * from './plan/types.js';
export * from './profile/format.js';
export * from './profile/resolve.js';
export { maxSortCountOn } from './sorter/choose-plan.js';
export { checkOptionNames, checkWhole, refuse, show } from './sorter/options.js';
export { type SelfCheck, selfCheck } from './sorter/self-check.js';
export * from './sorter/sorter.js';
export * from './tuning.js';
