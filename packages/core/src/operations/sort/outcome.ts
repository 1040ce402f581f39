import { FINISH_JOB, JOB_COUNT, JOB_WORDS, MAX_PASSES, OVERSIZED, PASS_JOBS } from './constants.js';

export interface Outcome {
  /** The finish workgroups of the adaptive sort. 0 where it did not run. */
  readonly ranges: number;
  /** Its parts that took more than one of them. */
  readonly oversized: number;
  /** The plain passes that the GPU scheduled. 0 also where it had no choice to make. */
  readonly passes: number;
}

/** What the GPU decided, from the state buffer of a sorter that has sorted once. For tests and benchmarks. */
export function readOutcome(state: Uint32Array): Outcome {
  let passes = 0;
  while (passes < MAX_PASSES && state[PASS_JOBS + passes * JOB_WORDS + JOB_COUNT]) passes++;
  return { ranges: state[FINISH_JOB + JOB_COUNT], oversized: state[OVERSIZED], passes };
}
