import { COPY_JOB, JOB_WORDS, PASS_JOBS, RADIX, RECOUNT_JOB, SPINE_DIGITS } from './constants.js';
import { digitShifts, type Parameters } from './parameters.js';
import type { Sort } from './steps.js';

export interface Pass {
  /** Counted from 0. It decides which way the keys move. */
  readonly index: number;
  /** Sorts by a digit of the mapped key. */
  readonly prefix?: boolean;
  /** The count's own job, where it differs from the pass's. */
  readonly countJob?: number;
}

/** One stable pass: count, spine, scatter. */
export function addPass(sort: Sort, { index, prefix, countJob }: Pass, given: Parameters): void {
  const { kernels, work } = sort;
  const name = (stage: string): string => `${prefix ? 'prefix ' : ''}${stage} ${index + 1}`;
  const arrays = sort.arrays(index);
  const parameters = { ...given, base: sort.layout.tileRows };
  const [count, scatter] = prefix
    ? [kernels.prefixCount, kernels.prefixScatter]
    : [kernels.count, kernels.scatter];
  sort.add(
    name('count'),
    count,
    [work, arrays[0]],
    { ...parameters, job: countJob ?? given.job },
    sort.chunks,
  );
  if (!sort.spineless) sort.add(name('spine'), kernels.spine, [work], parameters, RADIX / SPINE_DIGITS);
  sort.addWide(name('scatter'), scatter, [work, ...arrays], parameters, sort.tiles);
}

export function addCopyHome(sort: Sort, stage: string, parameters: Parameters): void {
  sort.addWide(stage, sort.kernels.copy, sort.arrays(1), parameters, sort.tiles);
}

/** A pass for every digit, least significant first. */
export function addPlainSort(sort: Sort): void {
  const { whole: job, generate } = sort;
  const shifts = digitShifts(sort.request);
  for (const [index, shift] of shifts.entries()) {
    addPass(sort, { index }, { job, shift, generate: index ? 0 : generate });
  }
  if (shifts.length % 2) addCopyHome(sort, 'copy', { job });
}

/** 32-bit floats seldom share a whole digit, so looking for one has to cost them a smaller share. */
export function skips({ count, request, tuning }: Sort): boolean {
  return count >= tuning.skipFrom * (request.keyType === 'f32' ? 4 : 1);
}

/** The plain sort, but the first count also finds the bits that vary, and the GPU passes over those alone. */
export function addSkippingSort(sort: Sort, { job, generate }: Parameters): void {
  const { kernels, work } = sort;
  const shifts = digitShifts(sort.request);
  const survey = { job, generate, shift: shifts[0], base: sort.layout.tileRows, survey: 1 };
  sort.add('survey', kernels.count, [work, sort.arrays(0)[0]], survey, sort.chunks);
  sort.add('choose', kernels.choose, [work], survey, 1);
  for (const index of shifts.keys()) {
    addPass(
      sort,
      { index, countJob: index ? undefined : RECOUNT_JOB },
      { job: PASS_JOBS + index * JOB_WORDS },
    );
  }
  addCopyHome(sort, 'copy', { job: COPY_JOB });
}
