export type { Shape } from './case.js';
export {
  type CaseResult,
  type ConformanceOptions,
  caseNames,
  type Report,
  runConformance,
  runHostConformance,
} from './run.js';
