// A job is what the GPU tells a later dispatch, in words of a state: a count, a shift, whether to generate
// indices, and a grid. A dispatch whose job has a count of 0 does nothing.
export const JOB_COUNT = 0;
export const JOB_SHIFT = 1;
export const JOB_GENERATE = 2;
export const JOB_GRID = 3;
export const JOB_WORDS = 6;
export const NO_JOB = 0xffffffff;
/** The job of all items, where their count is on the GPU. */
export const WHOLE_JOB = 0;
