import { tileShape } from '../../tuning.js';
import type { ChunkTuning } from './tuning.js';

/** Two chunks, of which the second ends in a partial tile, and the arguments that every such trial has. */
export function chunkTrial(maxCount: number, given: ChunkTuning) {
  return {
    tuning: { ...given, chunks: 2 },
    count: Math.min(maxCount, Math.floor(3.4 * tileShape(given).TILE)),
    total: Uint32Array.of(0x55555555),
  };
}
