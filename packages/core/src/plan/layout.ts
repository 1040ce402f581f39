import type { Limits } from '../device.js';
import { keyBytes, type SortRequest } from '../keys.js';
import type { Tuning } from '../tuning.js';
import { CHUNK_ROWS, CHUNK_TILES, FIT_SAMPLES, RADIX, ROW_BATCH } from './constants.js';
import { finishCapacity, singleCapacity, tileSize } from './memory.js';
import { sampleStride } from './sampling.js';

/** Enough count workgroups to fill a large GPU. Beyond that, longer chunks keep the spine short. */
const WANTED_CHUNKS = 256;
/** With no spine, every scatter workgroup reads all chunk rows. */
const SPINELESS_CHUNKS = 64;
/** The spare arrays start on a cache line, so that a tile's loads and stores touch as few as they can. */
const LINE_BYTES = 128;

export interface Chunking {
  readonly tiles: number;
  readonly chunkTiles: number;
  readonly chunks: number;
  readonly spineless: boolean;
}

/** A chunk's counts must fit 16 bits. */
function longestChunk(tuning: Tuning): number {
  return Math.min(CHUNK_TILES, Math.floor(0xffff / tileSize(tuning)));
}

/** Decided for the whole sorter, because summing the rows costs the scatter many registers. */
export function isSpineless({ maxCount }: SortRequest, tuning: Tuning): boolean {
  return (
    maxCount <= Math.min(tuning.spinelessUpTo, SPINELESS_CHUNKS * longestChunk(tuning) * tileSize(tuning))
  );
}

export function chunkingOf(count: number, request: SortRequest, tuning: Tuning): Chunking {
  const tiles = Math.ceil(count / tileSize(tuning));
  const longest = longestChunk(tuning);
  const spineless = isSpineless(request, tuning);
  const chunkTiles = Math.min(longest, Math.ceil(tiles / (spineless ? SPINELESS_CHUNKS : WANTED_CHUNKS)));
  return { tiles, chunkTiles, chunks: Math.ceil(tiles / chunkTiles), spineless };
}

/** The check kernel's counters get at most two samples each, on average. */
export function counterBitsFor(samples: number): number {
  return Math.max(1, 31 - Math.clz32(Math.max(samples, 1) - 1));
}

/**
 * The scratch buffer: a work area, a spare array of keys, and one of values. Offsets and sizes are in bytes.
 * After the map's table, the work area holds in turn the check's counters and the keys for the fit; the chunk rows,
 * the survey's findings and the tile rows; and the finish's bounds.
 */
export interface Layout {
  /** In words from the start of the work area. */
  readonly tileRows: number;
  readonly sample: number;
  readonly workSize: number;
  readonly spareKeys: number;
  readonly spareValues: number;
  readonly size: number;
}

export function layoutOf(request: SortRequest, tuning: Tuning, limits: Limits): Layout {
  const { maxCount } = request;
  const bytes = keyBytes(request.keyType);
  const alignment = Math.max(limits.alignment, LINE_BYTES);
  const aligned = (size: number): number => Math.ceil(size / alignment) * alignment;

  const tiles = Math.ceil(maxCount / tileSize(tuning));
  const mostChunks = Math.min(tiles, Math.max(WANTED_CHUNKS, Math.ceil(tiles / longestChunk(tuning))));
  const tileRows = CHUNK_ROWS + mostChunks * RADIX + Math.ceil((2 * mostChunks) / RADIX) * RADIX;
  const samples = Math.floor(maxCount / sampleStride(tuning));
  const sample = CHUNK_ROWS + 2 ** counterBitsFor(samples);
  const ends = [tileRows + tiles * RADIX];
  // A scatter with no spine reads whole batches of rows. The smallest sorters have no scatter.
  if (isSpineless(request, tuning) && maxCount > singleCapacity(tuning)) {
    ends.push(CHUNK_ROWS + Math.ceil(mostChunks / ROW_BATCH) * ROW_BATCH * RADIX);
  }
  if (tuning.algorithm === 'adaptive' && maxCount >= tuning.adaptiveFrom) {
    ends.push(
      sample + (Math.min(samples, FIT_SAMPLES) * bytes) / 4,
      CHUNK_ROWS + 2 * Math.ceil((2 * maxCount) / finishCapacity(tuning)) + 2,
    );
  }

  const workSize = aligned(4 * Math.max(...ends));
  const spareValues = workSize + aligned(maxCount * bytes);
  const size = spareValues + (request.values === 'none' ? 0 : aligned(maxCount * 4));
  return { tileRows, sample, workSize, spareKeys: workSize, spareValues, size };
}
