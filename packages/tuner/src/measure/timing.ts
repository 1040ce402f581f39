import type { Backend, Sorter } from '@vrdx/core';
import { raiseClock } from './clock.js';
import { stagesRun } from './path.js';
import { durations, withTimestamps } from './timestamps.js';
import type { Subject, Workload } from './workload.js';

declare const performance: { now(): number };

export interface Timing {
  /** In milliseconds. */
  readonly median: number;
  /** The interquartile range, as a share of the median. */
  readonly spread: number;
  /** In milliseconds, in the order taken. */
  readonly samples: readonly number[];
  readonly timer: 'timestamps' | 'wall-clock';
}

/** What a report keeps of a timing. */
export interface Time {
  readonly ms: number;
  readonly spread: number;
  readonly timer: Timing['timer'];
}

export const timeOf = ({ median, spread, timer }: Timing): Time => ({ ms: median, spread, timer });

export interface MeasureOptions {
  /** Timed work for each subject, within the bounds on iterations. Default 20. */
  readonly budgetMs?: number;
  /** Untimed work before it, in the same submit. Default 20 on hardware, else none. */
  readonly warmupMs?: number;
  /** Default 5. */
  readonly minIterations?: number;
  /** Default 50. */
  readonly maxIterations?: number;
}

/** The part of a workload that timing needs. */
export type Input = Pick<Workload, 'backend' | 'target' | 'restore'>;

/** For subjects that are no sorts: they get these arguments, and overwrite no input. */
export function unchangedInput(backend: Backend, target: { readonly count: number }): Input {
  return { backend, target: target as Input['target'], restore() {} };
}

/** WebGPU's limit for one query set. */
const MAX_QUERIES = 4096;
/** Recording costs the host more than a small sort costs the GPU. */
const MAX_WARMUP_SORTS = 200;
/** Browsers round timestamps to this or more. */
const COARSE_TICK_NS = 65_536;
const COARSE_TICKS_NEEDED = 30;

const total = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);
const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

export function summarize(samples: readonly number[], timer: Timing['timer']): Timing {
  const sorted = Float64Array.from(samples).sort();
  const quantile = (share: number): number => {
    const place = share * (sorted.length - 1);
    const below = sorted[Math.floor(place)];
    return below + (sorted[Math.ceil(place)] - below) * (place % 1);
  };
  const median = quantile(0.5);
  return { median, spread: median > 0 ? (quantile(0.75) - quantile(0.25)) / median : 0, samples, timer };
}

function recordRounds(input: Input, encoder: unknown, subjects: readonly Subject[], rounds: number): void {
  for (let round = 0; round < rounds; round++) {
    for (const subject of subjects) {
      input.restore(encoder);
      subject.encode(encoder, input.target);
    }
  }
}

function stampRounds(
  input: Input,
  subjects: readonly Subject[],
  warmup: number,
  rounds: number,
): Promise<BigUint64Array> {
  return withTimestamps(input.backend, 2 * rounds * subjects.length, (encoder, querySet) => {
    recordRounds(input, encoder, subjects, warmup);
    for (let i = 0; i < rounds * subjects.length; i++) {
      input.restore(encoder);
      subjects[i % subjects.length].encode(encoder, {
        ...input.target,
        timestampWrites: { querySet, beginningOfPassWriteIndex: 2 * i, endOfPassWriteIndex: 2 * i + 1 },
      });
    }
  });
}

/** Whether these timestamps are fine enough for the times between them. */
function resolves(stamps: BigUint64Array, estimates: readonly number[]): boolean {
  const gcd = (a: bigint, b: bigint): bigint => (b ? gcd(b, a % b) : a);
  const tick = Number(stamps.reduce(gcd));
  const shortest = Math.min(...estimates) * 1e6;
  return shortest > 0 && (tick < COARSE_TICK_NS || shortest >= COARSE_TICKS_NEEDED * tick);
}

/** How many rounds to run, when one sort by each subject takes `estimates`. */
function schedule(
  backend: Backend,
  estimates: readonly number[],
  options: MeasureOptions,
): { warmup: number; rounds: number } {
  const {
    budgetMs = 20,
    warmupMs = backend.info.hardware ? 20 : 0,
    minIterations = 5,
    maxIterations = 50,
  } = options;
  const roundMs = Math.max(total(estimates), 1e-6);
  return {
    warmup: Math.ceil(Math.min(warmupMs / roundMs, MAX_WARMUP_SORTS / estimates.length)),
    rounds: clamp(Math.round((budgetMs * estimates.length) / roundMs), minIterations, maxIterations),
  };
}

async function wallTime(input: Input, subject: Subject, sorts: number): Promise<number> {
  const encoder = input.backend.createEncoder();
  recordRounds(input, encoder, [subject], sorts);
  const start = performance.now();
  await input.backend.submit(encoder);
  return (performance.now() - start) / sorts;
}

/** Each sample is a submit of many sorts, less one that only restores the input as often. */
async function measureByWallClock(
  input: Input,
  subjects: readonly Subject[],
  options: MeasureOptions,
): Promise<Timing[]> {
  const { budgetMs = 20, minIterations = 5 } = options;
  const idle: Subject = { encode() {} };
  let fastest = Number.POSITIVE_INFINITY;
  for (const subject of subjects) fastest = Math.min(fastest, await wallTime(input, subject, 2));
  const sorts = clamp(Math.ceil(budgetMs / fastest), 1, MAX_WARMUP_SORTS);
  const overheads: number[] = [];
  const samples = subjects.map((): number[] => []);
  for (let round = 0; round < minIterations; round++) {
    overheads.push(await wallTime(input, idle, sorts));
    for (const [i, subject] of subjects.entries()) samples[i].push(await wallTime(input, subject, sorts));
  }
  // A stall while idle must not make a sort look free.
  const overhead = Math.min(...overheads, 0.9 * Math.min(...samples.flat()));
  return samples.map((times) =>
    summarize(
      times.map((time) => time - overhead),
      'wall-clock',
    ),
  );
}

/**
 * Times the subjects in turn, back to back in one submit after a warm-up, because a GPU lowers its clock
 * between submits. The input is restored before each sort, outside the timestamps.
 */
export async function measure(
  input: Input,
  subjects: readonly Subject[],
  options: MeasureOptions = {},
): Promise<Timing[]> {
  if (subjects.length === 0) return [];
  if (!input.backend.info.timestamps) return measureByWallClock(input, subjects, options);
  await raiseClock(input.backend);
  const trial = await stampRounds(input, subjects, 0, 1);
  const estimates = durations(trial, subjects.length).flat();
  if (!resolves(trial, estimates)) return measureByWallClock(input, subjects, options);

  const { warmup, rounds } = schedule(input.backend, estimates, options);
  const fitting = Math.min(rounds, Math.floor(MAX_QUERIES / 2 / subjects.length));
  const stamps = await stampRounds(input, subjects, warmup, fitting);
  return durations(stamps, subjects.length).map((samples) => summarize(samples, 'timestamps'));
}

export interface StageTime {
  readonly stage: string;
  readonly ms: number;
}

/** What the same stage of every pass has in common: `scatter` for `scatter 2`. */
export const stageKind = (stage: string): string => stage.replace(/ \d+$/, '');

/** The median time of each stage. Empty on a device with no timestamps. */
export async function timeStages(
  input: Input,
  subject: Pick<Sorter, 'encode' | 'stages'>,
): Promise<StageTime[]> {
  const { backend } = input;
  if (!backend.info.timestamps) return [];
  await raiseClock(backend);
  const estimates = durations(await stampRounds(input, [subject], 0, 1), 1).flat();
  const { warmup, rounds } = schedule(backend, estimates, { maxIterations: 15 });
  const queries = 2 * subject.stages.length;
  const fitting = Math.min(rounds, Math.floor(MAX_QUERIES / queries));
  const stamps = await withTimestamps(backend, fitting * queries, (encoder, querySet) => {
    recordRounds(input, encoder, [subject], warmup);
    for (let round = 0; round < fitting; round++) {
      input.restore(encoder);
      subject.encode(encoder, {
        ...input.target,
        stageTimestamps: { querySet, firstIndex: round * queries },
      });
    }
  });
  return durations(stamps, subject.stages.length).map((samples, i) => ({
    stage: subject.stages[i],
    ms: summarize(samples, 'timestamps').median,
  }));
}

/** Only the stages that this count runs: the others would show the cost of their timestamps. */
export async function measureStages(
  input: Workload,
  sorter: Pick<Sorter, 'encode' | 'stages' | 'tuning'>,
): Promise<StageTime[]> {
  const run = stagesRun(input.spec, sorter.tuning, input.backend.info.limits);
  return (await timeStages(input, sorter)).filter(({ stage }) => run.has(stage));
}
