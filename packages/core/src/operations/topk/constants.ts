export * from '../job/constants.js';

export const RADIX = 256;
/** The keys that an invocation of `lead` loads at once. No group is shorter. */
export const SHARE = 8;
/** What a chunk remembers from one round to the next. */
export const PROGRESS_WORDS = 6;

// Workgroup memory, in words: the tallies, those of earlier chunks, and then room for a prefix sum and for marks.
export const EARLIER = RADIX;
export const RAKING = 2 * RADIX;
