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
/** The most samples that the map is fitted to. */
export const FIT_SAMPLES = 16384;
/** Samples for each invocation of the check. */
export const CHECK_BATCH = 4;
/** A multiplier that mixes bits well. */
export const GOLDEN = 0x9e3779b1;

// The state, in words: the jobs that follow the whole one, the map, and the outcome.
export const PREFIX_JOB = JOB_WORDS;
export const FINISH_JOB = 2 * JOB_WORDS;
export const RESCUE_JOB = 3 * JOB_WORDS;
export const SURVEY_JOB = 4 * JOB_WORDS;
export const RECOUNT_JOB = 5 * JOB_WORDS;
export const COPY_JOB = 6 * JOB_WORDS;
export const PASS_JOBS = 7 * JOB_WORDS;
export const MAX_PASSES = 8;
export const MAP = PASS_JOBS + MAX_PASSES * JOB_WORDS;
export const MAP_WORDS = 11;
export const OUTCOME = MAP + MAP_WORDS;
export const STATE_WORDS = OUTCOME + 3;

// What became of the adaptive sort.
export const REFUSED = 1;
export const FINISHED = 2;
export const ABANDONED = 3;

// The map's table.
export const MAP_BIN_SHIFT = 23;
export const MAP_BINS = 2 ** (32 - MAP_BIN_SHIFT);
