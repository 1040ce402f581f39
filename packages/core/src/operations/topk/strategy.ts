import type { Limits } from '../../device.js';
import { SHARE } from './constants.js';
import { mostRows, type TopKRequest } from './options.js';
import type { TopKTuning } from './types.js';

/** Of a workgroup that selects. */
export interface Shape {
  readonly workgroupSize: number;
  readonly division: number;
}

/** How a row's candidates are cut down to k: by rounds of heats, and then by one workgroup, or by sweeps of `chunks`. */
export interface Way {
  readonly heats: readonly Shape[];
  readonly last: Shape;
  readonly chunks?: number;
}

/** A select from all keys of a row, or from those groups of 2^shift keys whose leaders an inner one selects. */
export interface Strategy extends Way {
  readonly groups?: { readonly shift: number; readonly leaders: Strategy };
}

/** A group lies within the tile of any `lead` workgroup. */
const LONGEST_GROUP = 256;
const LEAD_WORKGROUP = 128;
const [SMALLEST_TILE, LARGEST_WORKGROUP] = [256, 1024];
/** The two marks of each of an invocation's keys fit one word. */
const LONGEST_DIVISION = 16;
/** A heat drops at least three keys in four. */
const LEAST_CUT = 4;
/** Enough to fill a large GPU. */
const WANTED_WORKGROUPS = 256;
/** Every chunk reads the tallies of all in its row. */
const MOST_CHUNKS = 128;

const floorLog2 = (size: number): number => Math.floor(Math.log2(size));

function workgroupOf(size: number, limits: Limits): number {
  return 2 ** floorLog2(Math.min(size, limits.workgroupSize));
}

export const leadWorkgroup = (limits: Limits): number => workgroupOf(LEAD_WORKGROUP, limits);

export const tileOf = ({ workgroupSize, division }: Shape): number => workgroupSize * division;

function wayOf(rows: number, length: number, k: number, { selectUpTo }: TopKTuning, limits: Limits): Way {
  const widest = workgroupOf(LARGEST_WORKGROUP, limits);
  const largest = Math.min(2 ** floorLog2(Math.max(selectUpTo, SMALLEST_TILE)), widest * LONGEST_DIVISION);
  const shapeFor = (size: number): Shape => {
    const tile = Math.min(2 ** Math.ceil(Math.log2(Math.max(size, SMALLEST_TILE))), largest);
    const workgroupSize = Math.min(tile / SHARE, widest);
    return { workgroupSize, division: tile / workgroupSize };
  };
  if (length > largest && k * LEAST_CUT > largest) {
    const last = shapeFor(SHARE * (rows < WANTED_WORKGROUPS ? widest : Math.min(widest, 256)));
    const wanted = Math.min(Math.ceil(length / tileOf(last)), MOST_CHUNKS, WANTED_WORKGROUPS / rows);
    return { heats: [], last, chunks: Math.max(1, Math.floor(wanted)) };
  }
  const heats: Shape[] = [];
  let left = length;
  while (left > largest) {
    // A list as long as a heat is the shortest wait.
    const shape = shapeFor(Math.max(Math.sqrt(left * k), k * LEAST_CUT));
    heats.push(shape);
    left = Math.max(2, Math.ceil(left / tileOf(shape))) * k;
  }
  return { heats, last: shapeFor(left) };
}

export function strategyOf(request: TopKRequest, tuning: TopKTuning, limits: Limits): Strategy {
  const { k } = request;
  const rows = mostRows(request);
  const forLength = (length: number): Strategy => {
    // As many leaders as candidates is the least work.
    const shift = floorLog2(Math.min(Math.sqrt(length / k), LONGEST_GROUP));
    const pays =
      2 ** shift >= SHARE && length >= LEAD_WORKGROUP * SHARE && rows * length >= tuning.groupsFrom;
    if (!pays) return wayOf(rows, length, k, tuning, limits);
    const leaders = forLength(Math.ceil(length / 2 ** shift));
    return { ...wayOf(rows, k * 2 ** shift, k, tuning, limits), groups: { shift, leaders } };
  };
  return forLength(request.rowLength ?? request.maxCount);
}
