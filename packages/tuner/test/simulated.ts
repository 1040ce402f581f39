import type { Tuning } from '@vrdx/core';
import { dispatchesOf, planSort } from '@vrdx/core/internal';
import { randomWord } from '../src/measure/random.js';
import { summarize } from '../src/measure/timing.js';
import type { WorkloadSpec } from '../src/measure/workload.js';
import type { Lab } from '../src/search/lab.js';
import { requestFor } from '../src/search/space.js';

export const LIMITS = {
  workgroupSize: 1024,
  workgroupMemory: 49152,
  workgroupsPerDimension: 65535,
  bindingSize: 2 ** 31,
  bufferSize: 2 ** 32,
  alignment: 256,
  subgroups: { min: 32, max: 32 },
};

export interface Trial extends WorkloadSpec {
  tuning: Tuning;
  /** Whether the real planner gives the sort a stage of this name. */
  has(stage: string): boolean;
}

export interface Model {
  ms?(trial: Trial): number;
  /** Multiplies all times of one measurement. */
  clock?(measurement: number): number;
  /** Each sample is off by up to this share. */
  noise?: number;
  seed?: number;
  compileError?(trial: Trial): Error | undefined;
  wrong?(trial: Trial): boolean;
  loadError?(spec: WorkloadSpec): Error | undefined;
  limits?: Partial<typeof LIMITS>;
  profiles?: Lab['profiles'];
}

/** A device whose times and faults follow a model, so that the right choice is known. Each compile takes 50 ms. */
export function simulate(model: Model = {}) {
  const { ms = () => 1, clock = () => 1, noise = 0.002, seed = 1 } = model;
  const limits = { ...LIMITS, ...model.limits };
  const timed: Trial[] = [];
  const state = { now: 0, rigs: 0, draws: 0, measurements: 0 };
  const jitter = () => 1 + (noise * randomWord(seed, state.draws++)) / 2 ** 31;
  const identity = {
    backend: 'vulkan',
    vendor: 'test',
    architecture: '',
    device: 'model',
    driver: '',
  } as const;

  const lab: Lab = {
    info: { identity, limits, hardware: true, timestamps: true },
    profiles: model.profiles,
    batch: 16,
    now: () => state.now,
    prepare() {},
    expect() {},
    async load(spec) {
      const error = model.loadError?.(spec);
      if (error) throw error;
      state.rigs++;
      const trials = new Map<unknown, Trial>();
      const verified = new Set<unknown>();
      return {
        async compile(tuning) {
          const plan = planSort(requestFor(spec.keyType, spec.values !== 'none', spec.count), tuning, limits);
          const stages = dispatchesOf(plan, { count: spec.count }).map(({ stage }) => stage);
          const trial = { ...spec, tuning, has: (stage: string) => stages.includes(stage) };
          state.now += 50;
          const failure = model.compileError?.(trial);
          if (failure) throw failure;
          const subject = { encode() {} };
          trials.set(subject, trial);
          return subject;
        },
        async verify(subject) {
          if (model.wrong?.(trials.get(subject) as Trial)) return 'keys 0 and 1 are out of order';
          verified.add(subject);
        },
        async measure(subjects, { maxIterations = 5 }) {
          if (!subjects.every((subject) => verified.has(subject)))
            throw new Error('Timed before it was verified.');
          const speed = clock(state.measurements++);
          return subjects.map((subject) => {
            const trial = trials.get(subject) as Trial;
            timed.push(trial);
            const samples = Array.from({ length: maxIterations }, () => ms(trial) * speed * jitter());
            return summarize(samples, 'timestamps');
          });
        },
        destroy: () => void state.rigs--,
      };
    },
  };
  return { lab, timed, state };
}
