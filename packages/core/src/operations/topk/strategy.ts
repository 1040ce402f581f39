import type { Limits } from '../../device.js';
import { SHARE } from './constants.js';
import { mostRows, type TopKRequest } from './options.js';
import type { TopKTuning } from './types.js';

/** How a radix select runs: with a workgroup for each of a row's chunks. */
export interface Way {
  readonly workgroupSize: number;
  readonly chunks: number;
}

/** A select from all keys of a row, or from those groups of 2^shift keys whose leaders an inner one selects. */
export interface Strategy extends Way {
  readonly groups?: { readonly shift: number; readonly leaders: Strategy };
}

/** One invocation of `lead` ends the search in a group. */
const LONGEST_GROUP = 256;
const LEAD_WORKGROUP = 128;
/** Enough to fill a large GPU. */
const WANTED_WORKGROUPS = 256;
/** Every chunk reads the tallies of all in its row. */
const MOST_CHUNKS = 128;

const floorLog2 = (size: number): number => Math.floor(Math.log2(size));

function workgroupOf(size: number, limits: Limits): number {
  return 2 ** floorLog2(Math.min(size, limits.workgroupSize));
}

export const leadWorkgroup = (limits: Limits): number => workgroupOf(LEAD_WORKGROUP, limits);

function wayOf(rows: number, length: number, { chunksFrom }: TopKTuning, limits: Limits): Way {
  const wanted = length < chunksFrom ? 1 : Math.ceil(length / Math.max(32, chunksFrom / 4));
  const chunks = Math.max(1, Math.min(wanted, MOST_CHUNKS, Math.floor(WANTED_WORKGROUPS / rows)));
  const each = length / chunks;
  const size = each <= 512 ? 32 : each <= 2048 || rows >= WANTED_WORKGROUPS ? 256 : 1024;
  return { workgroupSize: workgroupOf(size, limits), chunks };
}

export function strategyOf(request: TopKRequest, tuning: TopKTuning, limits: Limits): Strategy {
  const rows = mostRows(request);
  const forLength = (length: number): Strategy => {
    // As many leaders as candidates is the least work.
    const shift = floorLog2(Math.min(Math.sqrt(length / request.k), LONGEST_GROUP));
    const pays =
      2 ** shift >= SHARE && length >= LEAD_WORKGROUP * SHARE && rows * length >= tuning.groupsFrom;
    if (!pays) return wayOf(rows, length, tuning, limits);
    const leaders = forLength(Math.ceil(length / 2 ** shift));
    return { ...wayOf(rows, request.k * 2 ** shift, tuning, limits), groups: { shift, leaders } };
  };
  return forLength(request.rowLength ?? request.maxCount);
}
