// The constants that a tuning gives the kernels.
import type { Limits } from '../../device.js';
import { keyBytes, type SortRequest } from '../../keys.js';
import { BARRIER_GROUP, CHUNK_TILES, RADIX, STORE_LANES } from './constants.js';
import type { Tuning } from './types.js';

/** GPUs write memory in sectors of 32 bytes. */
const SECTOR_WORDS = 8;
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
export function scatterMemory(tuning: Tuning, limits: Limits) {
  const SUBGROUPS = Number(tuning.ranking === 'subgroup');
  const COUNTER_ROWS = Math.ceil(
    tuning.workgroupSize / ((SUBGROUPS && limits.subgroups?.min) || BARRIER_GROUP),
  );
  const counters = COUNTER_ROWS * RADIX;
  const words = Math.max(counters, tileSize(tuning)) + RADIX;
  return { SUBGROUPS, COUNTER_ROWS, MEMORY_WORDS: SUBGROUPS ? words : Math.max(words, 2 * counters) };
}

export function itemShape({ keyType, values }: SortRequest) {
  return {
    WIDE: Number(keyBytes(keyType) === 8),
    FLOAT: Number(keyType[0] === 'f'),
    VALUES: Number(values !== 'none'),
  };
}

export function passShapes(request: SortRequest, tuning: Tuning, limits: Limits, PREFIX: number) {
  const { workgroupSize: WORKGROUP_SIZE, partitionDivision: DIVISION } = tuning;
  const count = {
    ...itemShape(request),
    PREFIX,
    WORKGROUP_SIZE,
    DIVISION,
    TILE: tileSize(tuning),
    SLOTS: DIVISION,
  };
  const spineless = isSpineless(request, tuning);
  const STORE_STEP = STORE_LANES - (tuning.writes === 'sectors' ? SECTOR_WORDS - 1 : 0);
  const scatter = {
    ...count,
    ...scatterMemory(tuning, limits),
    STORE_STEP,
    SLOTS: Math.ceil((DIVISION * STORE_LANES) / STORE_STEP),
    SPINELESS: Number(spineless),
    SLICES: (spineless && Math.floor(WORKGROUP_SIZE / RADIX)) || 1,
    OWN_DIGITS: Math.ceil(RADIX / WORKGROUP_SIZE),
    ON_TRIAL: 0,
  };
  return { count, scatter };
}

/** The most keys that a finish workgroup sorts at once. */
export function finishCapacity(tuning: Tuning): number {
  return tuning.finishWorkgroupSize * tuning.finishDivision;
}

export function finishShape(tuning: Tuning) {
  const { finishWorkgroupSize: WORKGROUP_SIZE, finishDivision: DIVISION } = tuning;
  const SEGMENTS = WORKGROUP_SIZE > 256 ? 32 : 16;
  return {
    WORKGROUP_SIZE,
    DIVISION,
    CAPACITY: finishCapacity(tuning),
    INDEX_BITS: 32 - Math.clz32(finishCapacity(tuning)),
    // Odd. A longer sorting window copes with fuller bins.
    OWN_BINS: Math.min(DIVISION - 2, 20 - DIVISION),
    SEGMENTS,
    SEGMENT: WORKGROUP_SIZE / SEGMENTS,
  };
}
