import type { Builder, Count, Range } from '../../plan/builder.js';
import { divideUp, type Expression, select } from '../../plan/expression.js';
import { JOB_GRID, JOB_WORDS, NO_JOB, WHOLE_JOB } from './constants.js';
import { SETUP } from './kernels.js';

/**
 * Where the count is on the GPU, makes it the first job of the state, with a workgroup for each `tile` items.
 * Returns the `job` parameter of the dispatches that work on all items.
 */
export function addWholeJob(builder: Builder, { most, word }: Count, state: Range, tile: number): Expression {
  builder.when(word.given, () =>
    builder.dispatch('setup', SETUP, {
      constants: { WORKGROUP_SIZE: 1 },
      parameters: { most, word: word.index, tile },
      bindings: { state, counts: word.range },
      workgroups: 1,
    }),
  );
  return select(word.given, WHOLE_JOB, NO_JOB);
}

/** The state and the parameters of lib/count, and the grid of a dispatch with a workgroup for each `tile` items. */
export function addCount(builder: Builder, count: Count, tile: number) {
  const state = builder.state(JOB_WORDS);
  return {
    state,
    parameters: { count: count.most, job: addWholeJob(builder, count, state, tile) },
    grid: {
      workgroups: divideUp(count.most, tile),
      indirect: { state, word: WHOLE_JOB + JOB_GRID, when: count.word.given },
    },
  };
}
