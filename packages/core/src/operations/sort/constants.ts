// Every number that the planner and the kernels share. The headers of both languages hold them.
import { JOB_WORDS } from '../job/constants.js';

export * from '../job/constants.js';

export const RADIX = 256;
/** The barrier ranking treats this many consecutive invocations as one group. */
export const BARRIER_GROUP = 32;
/** Consecutive invocations whose stores a GPU combines. */
export const STORE_LANES = 32;
/** The most tiles that one count workgroup takes. */
export const CHUNK_TILES = 8;
/** Chunk rows that a scatter with no spine reads at once. */
export const ROW_BATCH = 16;
/** Digits for each spine workgroup: one 32-byte sector of a row. */
export const SPINE_DIGITS = 8;
/** Samples for each bucket, and for as many keys of a bucket as fill a finish workgroup. */
export const BUCKET_SAMPLES = 16;
export const RANGE_SAMPLES = 30;
/** The samples that one workgroup of `sample` ranks. */
export const RANKED = 32;
/** The workgroup memory that `sample` needs beside its samples and their sums. */
export const SAMPLING_WORDS = RANKED + 8;

// A tree, in words: where its bucket starts, and its size; the line's window on 64-bit keys; the line; then for each
// digit the tile from which keys that equal its splitter get it, and the two words of that.
// The first tree is that of all keys.
export const TREE_START = 0;
export const TREE_SIZE = 1;
export const TREE_WINDOW = 2;
export const TREE_LINE = 4;
export const TREE_TILES = 8;
export const TREE_KEYS = TREE_TILES + RADIX;
export const TREE_WORDS = TREE_KEYS + 2 * RADIX;
/** The fraction bits of a line's slope. */
export const LINE_BITS = 23;
/** What describes a tile of a bucket, and a range of the finish. */
export const TILE_WORDS = 4;
export const RANGE_WORDS = 8;

// The state, in words: the jobs that follow the whole one, and the number of parts that took several ranges.
export const SUBDIVIDE_JOB = JOB_WORDS;
export const FINISH_JOB = 2 * JOB_WORDS;
export const RECOUNT_JOB = 3 * JOB_WORDS;
export const COPY_JOB = 4 * JOB_WORDS;
export const PASS_JOBS = 5 * JOB_WORDS;
export const MAX_PASSES = 8;
export const OVERSIZED = PASS_JOBS + MAX_PASSES * JOB_WORDS;
export const STATE_WORDS = OVERSIZED + 2;
