import type { Context } from '../case.js';
import { around } from '../paths.js';
import type { Operands } from './call.js';

/** Small enough for several tiles in a chunk, and for more chunks than invocations. */
export const SMALL_CHUNKS = { workgroupSize: 32, division: 3, chunks: 40 };
export const SMALL_TILE = SMALL_CHUNKS.workgroupSize * SMALL_CHUNKS.division;

/** Around a run, a workgroup, a tile, as many tiles as invocations, and a second tile in each chunk. */
export const CHUNK_COUNTS = [
  ...around(1, 3, 32, ...[1, 2, 32, 33, 40, 80].map((tiles) => tiles * SMALL_TILE)),
  131 * SMALL_TILE - 7,
];

/** The extremes of a tuning, which any device runs. */
export const CHUNK_SHAPES = [
  { workgroupSize: 32, division: 1, chunks: 1 },
  { workgroupSize: 96, division: 31, chunks: 3 },
  { workgroupSize: 256, division: 5, chunks: 16384 },
];

function gridFor(total: number, workgroupSize: number, side: number): number[] {
  const workgroups = Math.ceil(total / workgroupSize);
  if (workgroups <= side) return [workgroups, 1, 1];
  const rows = Math.ceil(workgroups / side);
  return rows <= side ? [side, rows, 1] : [side, side, Math.ceil(rows / side)];
}

/** The `total`, and in half of the calls a `dispatch`. */
export function totalsOf(
  { backend, random }: Pick<Context, 'backend' | 'random'>,
  total: number,
  workgroupSize = random.pick([0, 0, 0, 1, 64, 0xffffffff]),
): Operands {
  const side = Math.min(65535, backend.info.limits.workgroupsPerDimension);
  const result = gridFor(total, workgroupSize, side);
  return {
    total: { room: 1, word: true, result: [total] },
    dispatch: workgroupSize ? { room: 3, word: true, fields: { workgroupSize }, result } : undefined,
  };
}
