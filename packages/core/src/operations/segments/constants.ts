import { JOB_WORDS } from '../job/constants.js';

export * from '../sort/constants.js';

// The state is laid out as the sort's, whose `finish` and `merge` read it. In place of its passes' jobs it has these, and
// then whether any offset decreases.
export const PIECE_JOB = 3 * JOB_WORDS;
export const CHUNK_JOB = 4 * JOB_WORDS;
export const TILE_JOB = 5 * JOB_WORDS;
export const DISORDERED = 6 * JOB_WORDS;

// A bucket's record, in words: its first tile, its column of runs, where its segment starts, and its tree.
export const BUCKET_TILE = 0;
export const BUCKET_COLUMN = 1;
export const BUCKET_SEGMENT = 2;
export const BUCKET_TREE = 4;
export const NO_COLUMN = 0xffffffff;
