import { JOB_WORDS } from '../job/constants.js';

export * from '../sort/constants.js';

// The state, in words: the jobs that follow the whole one, and whether any offset decreases.
export const PIECE_JOB = JOB_WORDS;
export const CHUNK_JOB = 2 * JOB_WORDS;
export const TILE_JOB = 3 * JOB_WORDS;
export const DISORDERED = 4 * JOB_WORDS;
export const SEGMENT_STATE_WORDS = DISORDERED + 1;
