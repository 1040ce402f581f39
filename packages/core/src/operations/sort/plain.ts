import type { SortRequest } from '../../keys.js';
import type { Builder, Range } from '../../plan/builder.js';
import { atLeast, type Expression } from '../../plan/expression.js';
import {
  COPY_JOB,
  JOB_GRID,
  JOB_WORDS,
  NO_JOB,
  PASS_JOBS,
  RADIX,
  RECOUNT_JOB,
  SPINE_DIGITS,
  WHOLE_JOB,
} from './constants.js';
import { CHOOSE, COPY, COUNT, FINISH, SCATTER, SPINE } from './kernels.js';
import { finishShape, isSpineless, type passShapes, upTo } from './shapes.js';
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
  readonly tiles: Expression;
  readonly chunks: Expression;
  /** The job of all keys. Its `generate` is 1 when the values are indices that the first move generates. */
  readonly whole: Job;
  readonly constants: Readonly<Record<'WIDE' | 'FLOAT' | 'VALUES', number>>;
  readonly parameters: Readonly<
    Record<'count' | 'tile' | 'chunkTiles' | 'flipLow' | 'flipHigh' | 'maskLow' | 'maskHigh', Expression>
  >;
  readonly memory: Readonly<Record<'state' | 'chunkRows' | 'tileRows' | 'findings' | 'cuts', Range>>;
  /** The constants of a plain pass, and of a prefix pass. */
  readonly shapes: readonly ReturnType<typeof passShapes>[];
  /** `memory`, with the arrays of move number `move`. Even moves leave home. */
  arrays(
    move: number,
  ): Sort['memory'] &
    Record<'keysIn' | 'keysOut', Range> &
    Record<'valuesIn' | 'valuesOut', Range | undefined>;
}

/** A job that the GPU wrote in full. */
export const jobAt = (job: number): Job => ({ job, shift: 0, generate: 0 });

/** The shift of each pass, from the lowest. No digit straddles the two words of a key. */
export function digitShifts({ bits }: SortRequest): number[] {
  const shifts: number[] = [];
  for (let shift = bits[0]; shift < bits[1]; shift = Math.min(shift + 8, shift < 32 ? 32 : 64)) {
    shifts.push(shift);
  }
  return shifts;
}

/** Where the GPU wrote the job's grid, if it did. */
function gridOf({ memory }: Sort, { job }: Job) {
  const at = typeof job === 'number' ? job : WHOLE_JOB;
  return { state: memory.state, word: at + JOB_GRID, when: atLeast(NO_JOB - 1, job) };
}

export interface Pass {
  /** Counted from 0. It decides which way the keys move. */
  readonly index: number;
  /** With the map's table, it sorts by a digit of the mapped key. */
  readonly table?: Range;
  /** The count's own job, where it differs from the pass's. */
  readonly countJob?: number;
}

/** One stable pass: count, spine, scatter. */
export function addPass(sort: Sort, { index, table, countJob }: Pass, job: Job): void {
  const { builder, request, tuning } = sort;
  const name = (stage: string): string => `${table ? 'prefix ' : ''}${stage} ${index + 1}`;
  const shapes = sort.shapes[Number(!!table)];
  const parameters = { ...sort.parameters, ...job, survey: 0 };
  const bindings = { ...sort.arrays(index), table };
  builder.dispatch(name('count'), COUNT, {
    constants: shapes.count,
    parameters: countJob ? { ...parameters, job: countJob } : parameters,
    bindings,
    workgroups: sort.chunks,
  });
  if (!isSpineless(request, tuning)) {
    const WORKGROUP_SIZE = upTo(256, builder.limits);
    builder.dispatch(name('spine'), SPINE, {
      constants: { WORKGROUP_SIZE, SLICES: WORKGROUP_SIZE / SPINE_DIGITS },
      parameters,
      bindings,
      workgroups: RADIX / SPINE_DIGITS,
    });
  }
  builder.dispatch(name('scatter'), SCATTER, {
    constants: shapes.scatter,
    parameters,
    bindings,
    workgroups: sort.tiles,
    indirect: gridOf(sort, job),
  });
}

export function addCopyHome(sort: Sort, stage: string, job: Job): void {
  sort.builder.dispatch(stage, COPY, {
    constants: { ...sort.constants, WORKGROUP_SIZE: upTo(512, sort.builder.limits) },
    parameters: { ...sort.parameters, ...job },
    bindings: sort.arrays(1),
    workgroups: sort.tiles,
    indirect: gridOf(sort, job),
  });
}

/** Sorts ranges in workgroup memory, from where the prefix passes left the keys. With none, there is one range. */
export function addFinish(
  sort: Sort,
  stage: string,
  job: Job & { readonly prefixPasses: number; readonly rangeStride: Expression },
  ranges: Expression,
): void {
  const {
    keysIn: homeKeys,
    keysOut: spareKeys,
    valuesIn: homeValues,
    valuesOut: spareValues,
  } = sort.arrays(0);
  sort.builder.dispatch(stage, FINISH, {
    constants: { ...sort.constants, ...finishShape(sort.tuning), FROM_SPARE: job.prefixPasses % 2 },
    parameters: { ...sort.parameters, ...job, zero: 0 },
    bindings: { ...sort.memory, homeKeys, homeValues, spareKeys, spareValues },
    workgroups: ranges,
    indirect: gridOf(sort, job),
  });
}

/** A pass for every digit, least significant first. */
export function addPlainSort(sort: Sort): void {
  const { job, generate } = sort.whole;
  const shifts = digitShifts(sort.request);
  for (const [index, shift] of shifts.entries()) {
    addPass(sort, { index }, { job, shift, generate: index ? 0 : generate });
  }
  if (shifts.length % 2) addCopyHome(sort, 'copy', { job, shift: 0, generate: 0 });
}

/** 32-bit floats seldom share a whole digit, so looking for one has to cost them a smaller share. */
export function skips({ count, request, tuning }: Sort): Expression {
  return atLeast(count, tuning.skipFrom * (request.keyType === 'f32' ? 4 : 1));
}

/** The plain sort, but the first count also finds the bits that vary, and the GPU passes over those alone. */
export function addSkippingSort(sort: Sort, job: Job): void {
  const shifts = digitShifts(sort.request);
  const parameters = { ...sort.parameters, ...job, shift: shifts[0], survey: 1 };
  sort.builder.dispatch('survey', COUNT, {
    constants: sort.shapes[0].count,
    parameters,
    bindings: { ...sort.arrays(0), table: undefined },
    workgroups: sort.chunks,
  });
  sort.builder.dispatch('choose', CHOOSE, {
    constants: { WORKGROUP_SIZE: upTo(256, sort.builder.limits) },
    parameters,
    bindings: sort.memory,
    workgroups: 1,
  });
  for (const index of shifts.keys()) {
    addPass(sort, { index, countJob: index ? undefined : RECOUNT_JOB }, jobAt(PASS_JOBS + index * JOB_WORDS));
  }
  addCopyHome(sort, 'copy', jobAt(COPY_JOB));
}
