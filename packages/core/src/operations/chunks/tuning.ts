import type { Limits } from '../../device.js';
import { rakingShape } from '../../plan/raking.js';
import {
  memoryProblem,
  type Parameters,
  parameterProblem,
  type TileTuning,
  tileShape,
  workgroup,
} from '../../tuning.js';

/** The tuning of a scan or a compactor. `division` is odd, which avoids bank conflicts. */
export interface ChunkTuning extends TileTuning {
  /** The most workgroups. Each takes a chunk of whole tiles, and adds up the sums of all chunks before it. */
  readonly chunks: number;
}

const parameters: Parameters<ChunkTuning> = {
  workgroupSize: workgroup(128, 256, 512, 1024),
  division: { kind: 'number', search: [5, 7, 9, 11, 13, 15, 19, 23], range: [1, 31, 2] },
  chunks: { kind: 'number', search: [256, 512, 1024, 2048, 4096], range: [1, 16384, 1] },
};

/** The second pass holds a tile, the words of its scan, and one for a sum. */
export function secondPassShape(tuning: TileTuning) {
  const shape = { ...tileShape(tuning), ...rakingShape(tuning.workgroupSize) };
  return { ...shape, MEMORY_WORDS: shape.TILE + shape.rakingWords + 1 };
}

function tuningProblem(tuning: ChunkTuning, limits: Limits): string | undefined {
  return (
    parameterProblem(parameters, tuning, limits) ??
    memoryProblem(4 * secondPassShape(tuning).MEMORY_WORDS, limits, 'workgroupSize or division')
  );
}

function defaultTuning(_request: unknown, limits: Limits, own: Partial<ChunkTuning>): ChunkTuning {
  const shapes = [256, 128, 32].flatMap((workgroupSize) =>
    [11, 7, 3].map((division) => ({ workgroupSize, division, chunks: 2048 })),
  );
  return shapes.find((shape) => !tuningProblem({ ...shape, ...own }, limits)) ?? shapes[0];
}

export const CHUNK_TUNING = { parameters, tuningProblem, defaultTuning };
