import type { SortRequest } from '../../keys.js';
import type { Builder, Range } from '../../plan/builder.js';
import { atLeast, type Expression } from '../../plan/expression.js';
import { JOB_GRID, NO_JOB, WHOLE_JOB } from './constants.js';
import type { Tuning } from './types.js';

/** The parameters that say what a dispatch works on. */
export type Job = Readonly<Record<'job' | 'shift' | 'generate', Expression>>;

/** One sort being planned. The algorithms add their dispatches to its builder. */
export interface Sort {
  readonly builder: Builder;
  readonly request: SortRequest;
  readonly tuning: Tuning;
  /** The count, or its bound when the GPU holds it. At least 1. */
  readonly count: Expression;
  /** The job of all keys. Its `generate` is 1 when the values are indices that the first move generates. */
  readonly whole: Job;
  readonly constants: Readonly<Record<'WIDE' | 'FLOAT' | 'NARROW' | 'VALUES' | 'KEEP', number>>;
  readonly parameters: Readonly<
    Record<'count' | 'tile' | 'flipLow' | 'flipHigh' | 'maskLow' | 'maskHigh', Expression>
  >;
  /** The first move reads `givenKeys`. They are `homeKeys`, unless they are kept: then their home is a temporary. */
  readonly memory: Readonly<
    Record<'state' | 'givenKeys' | 'homeKeys' | 'spareKeys', Range> &
      Record<'homeValues' | 'spareValues', Range | undefined>
  >;
}

/** The shift of each pass, from the lowest. No digit straddles the two words of a key. */
export function digitShifts({ keyType, bits }: SortRequest): number[] {
  // The fraction's top bit tells NaN from infinity.
  const first = Math.min(bits[0], keyType === 'f32' ? 22 : keyType === 'f64' ? 51 : 64);
  const shifts: number[] = [];
  for (let shift = first; shift < bits[1]; shift = Math.min(shift + 8, shift < 32 ? 32 : 64)) {
    shifts.push(shift);
  }
  return shifts;
}

/** Where the GPU wrote the job's grid, if it did. */
export function gridOf({ memory }: Sort, job: Expression) {
  const at = typeof job === 'number' ? job : WHOLE_JOB;
  return { state: memory.state, word: at + JOB_GRID, when: atLeast(NO_JOB - 1, job) };
}
