export type { Shape } from './case.js';
export {
  type CaseResult,
  type ConformanceOptions,
  caseNames,
  QUICK,
  type Report,
  runConformance,
} from './run.js';
