import {
  ABANDONED,
  FINISHED,
  JOB_COUNT,
  JOB_WORDS,
  MAX_PASSES,
  OUTCOME,
  PASS_JOBS,
  REFUSED,
} from './constants.js';

export interface Outcome {
  /** The sample can refuse the adaptive sort, and an overflowing bucket can make the GPU abandon it. */
  readonly adaptive: 'unused' | 'refused' | 'finished' | 'abandoned';
  /** The plain passes that the GPU scheduled. 0 also where it had no choice to make. */
  readonly passes: number;
}

/** What the GPU decided, from the state buffer of a sorter that has sorted once. For tests and benchmarks. */
export function readOutcome(state: Uint32Array): Outcome {
  const names = { [REFUSED]: 'refused', [FINISHED]: 'finished', [ABANDONED]: 'abandoned' } as const;
  let passes = 0;
  while (passes < MAX_PASSES && state[PASS_JOBS + passes * JOB_WORDS + JOB_COUNT]) passes++;
  return { adaptive: names[state[OUTCOME] as keyof typeof names] ?? 'unused', passes };
}
