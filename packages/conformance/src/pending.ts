import type { Tuning } from '@vrdx/core';
import * as internal from '@vrdx/core/internal';

export const { readOutcome, samplePosition, sampleStride } = internal as unknown as {
  readOutcome(state: Uint32Array): {
    adaptive: 'unused' | 'refused' | 'finished' | 'abandoned';
    passes: number | undefined;
  };
  samplePosition(sample: number, tuning: Tuning): number;
  sampleStride(tuning: Tuning): number;
};
