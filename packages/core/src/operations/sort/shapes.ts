// The constants that a tuning gives the kernels.

import type { Limits } from '../../device.js';
import { keyBytes, type SortRequest } from '../../keys.js';
import { rakingShape } from '../../plan/raking.js';
import {
  BARRIER_GROUP,
  BUCKET_SAMPLES,
  CHUNK_TILES,
  RADIX,
  SAMPLING_WORDS,
  STORE_LANES,
} from './constants.js';
import type { Tuning } from './types.js';

/** GPUs write memory in sectors of 32 bytes. */
const SECTOR_WORDS = 8;
/** The finish's sorting network has 16 wires. */
export const LONGEST_FINISH_DIVISION = 15;
/** With no spine, every scatter workgroup reads all chunk rows. */
export const SPINELESS_CHUNKS = 64;

/** A workgroup of this size, or the largest that the device has. */
export function upTo(size: number, limits: Limits): number {
  return Math.min(size, limits.workgroupSize & -32);
}

export function tileSize(tuning: Tuning): number {
  return tuning.workgroupSize * tuning.partitionDivision;
}

/** A chunk's counts must fit 16 bits. */
export function longestChunk(tuning: Tuning): number {
  return Math.min(CHUNK_TILES, Math.floor(0xffff / tileSize(tuning)));
}

/** Decided for the whole sorter, because summing the rows costs the scatter many registers. */
export function isSpineless({ maxCount }: SortRequest, tuning: Tuning): boolean {
  return (
    maxCount <= Math.min(tuning.spinelessUpTo, SPINELESS_CHUNKS * longestChunk(tuning) * tileSize(tuning))
  );
}

/** A row of digit counters for each group, at the smallest width. The barrier ranking has a mask beside each. */
function rankingShape(size: number, { ranking }: Tuning, { subgroups }: Limits, DIGIT_BITS = 8) {
  const width = ranking === 'subgroup' && subgroups && size % subgroups.max === 0 && subgroups.min;
  const COUNTER_ROWS = Math.ceil(size / (width || BARRIER_GROUP));
  const counters = COUNTER_ROWS << DIGIT_BITS;
  return {
    SUBGROUPS: Number(!!width),
    COUNTER_ROWS,
    DIGIT_BITS,
    counters,
    words: (width ? 1 : 2) * counters,
  };
}

export function scatterMemory(tuning: Tuning, limits: Limits) {
  const ranking = rankingShape(tuning.workgroupSize, tuning, limits);
  const MEMORY_WORDS = Math.max(Math.max(ranking.counters, tileSize(tuning)) + RADIX, ranking.words);
  return { ...ranking, MEMORY_WORDS };
}

/** 32-bit keys alone, beside which the tables weigh most. */
export const isLean = ({ keyType, values }: SortRequest): boolean =>
  values === 'none' && keyBytes(keyType) === 4;

export function itemShape({ keyType, narrow, values, keepKeys }: SortRequest) {
  return {
    WIDE: Number(keyBytes(keyType) === 8),
    FLOAT: Number(keyType[0] === 'f'),
    NARROW: narrow ?? 0,
    VALUES: Number(values !== 'none'),
    KEEP: Number(!!keepKeys),
  };
}

export function countShape(tuning: Tuning) {
  const { workgroupSize: WORKGROUP_SIZE, partitionDivision: DIVISION } = tuning;
  return { WORKGROUP_SIZE, DIVISION, TILE: tileSize(tuning), SLOTS: DIVISION };
}

export function scatterShape(request: SortRequest, tuning: Tuning, limits: Limits) {
  const spineless = isSpineless(request, tuning);
  const STORE_STEP = STORE_LANES - (tuning.writes === 'sectors' ? SECTOR_WORDS - 1 : 0);
  return {
    ...countShape(tuning),
    ...scatterMemory(tuning, limits),
    STORE_STEP,
    SLOTS: Math.ceil((tuning.partitionDivision * STORE_LANES) / STORE_STEP),
    SPINELESS: Number(spineless),
    SLICES: (spineless && Math.floor(tuning.workgroupSize / RADIX)) || 1,
    OWN_DIGITS: Math.ceil(RADIX / tuning.workgroupSize),
    ON_TRIAL: Number(!!request.onTrial),
  };
}

/** The most keys that a finish workgroup sorts at once. */
export function finishCapacity(tuning: Tuning): number {
  return tuning.finishWorkgroupSize * tuning.finishDivision;
}

/** How many digits an invocation sums: a power of two. */
function ownDigits(size: number, digits: number): number {
  return 2 ** Math.max(0, Math.ceil(Math.log2(digits / size)));
}

/** The slots of a workgroup that gathers runs, and a bit for each. */
const markWords = (slots: number): number => slots + slots / 32;

/** For `divide` and `subdivide`. `keyWords` is 1 or 2. */
export function partitionShape(keyWords: number, tuning: Tuning, limits: Limits, bits = 8) {
  const ranking = rankingShape(tuning.workgroupSize, tuning, limits, bits);
  const OWN_DIGITS = ownDigits(tuning.workgroupSize, 2 ** bits);
  const raking = rakingShape(2 ** bits / OWN_DIGITS);
  const treeEnd = markWords(tileSize(tuning)) + (keyWords << bits);
  return {
    ...countShape(tuning),
    ...ranking,
    ...raking,
    OWN_DIGITS,
    MEMORY_WORDS: Math.max(treeEnd, ranking.words, ranking.counters + raking.rakingWords),
  };
}

/** For `sample` and `resample`: as many samples of two words as fit, and as buckets of these `bits` need. */
export function samplingShape(limits: Limits, bits: number) {
  const WORKGROUP_SIZE = upTo(Math.min(1024, (limits.workgroupMemory / 32) & -32), limits);
  const raking = rakingShape(WORKGROUP_SIZE);
  const free = limits.workgroupMemory / 4 - raking.rakingWords - SAMPLING_WORDS;
  const room = Math.min(BUCKET_SAMPLES << bits, free / 2);
  const DIVISION = Math.min(8, Math.floor(room / WORKGROUP_SIZE));
  const MEMORY_WORDS = 2 * WORKGROUP_SIZE * DIVISION + raking.rakingWords;
  // An invocation's share of a network on the next power of two.
  const FOURS = Math.ceil(2 ** (30 - Math.clz32(WORKGROUP_SIZE * DIVISION - 1)) / WORKGROUP_SIZE);
  return { WORKGROUP_SIZE, DIVISION, FOURS, ...raking, MEMORY_WORDS };
}

/** For `finish` and `single`. Their passes take the longest digit whose counters need no more memory. */
export function finishShape(tuning: Tuning, limits: Limits) {
  const { finishWorkgroupSize: WORKGROUP_SIZE, finishDivision: DIVISION } = tuning;
  const capacity = finishCapacity(tuning);
  const raking = rakingShape(WORKGROUP_SIZE);
  // Odd, and few enough that their sum fits below the marks. A longer sorting window copes with fuller bins.
  const OWN_BINS = Math.min(DIVISION - 2, 20 - DIVISION);
  const MEMORY_WORDS = Math.max(markWords(capacity), WORKGROUP_SIZE * OWN_BINS + raking.rakingWords);
  let ranking = rankingShape(WORKGROUP_SIZE, tuning, limits);
  while (Math.max(ranking.words, ranking.counters + raking.rakingWords) > MEMORY_WORDS) {
    ranking = rankingShape(WORKGROUP_SIZE, tuning, limits, ranking.DIGIT_BITS - 1);
  }
  return {
    WORKGROUP_SIZE,
    DIVISION,
    ...ranking,
    ...raking,
    OWN_DIGITS: ownDigits(WORKGROUP_SIZE, 2 ** ranking.DIGIT_BITS),
    SEGMENTED: 0,
    INDEX_BITS: 32 - Math.clz32(capacity),
    OWN_BINS,
    MEMORY_WORDS,
  };
}
