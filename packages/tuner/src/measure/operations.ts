import { type Backend, VrdxError } from '@vrdx/core';
import {
  type BufferRange,
  createCompactorOn,
  createGathererOn,
  createRangeFinderOn,
  createScanOn,
  createSorterOn,
  createTopKOn,
  type DeviceBuffer,
  type Runner,
} from '@vrdx/core/internal';
import { type Allocate, copySubjects, withBuffers } from './bandwidth.js';
import {
  describeOperation,
  inputBytes,
  isSort,
  type OperationData,
  type OperationSpec,
} from './operation-data.js';
import {
  type Input,
  type MeasureOptions,
  measure,
  type StageTime,
  type Time,
  type Timing,
  timeOf,
  timeStages,
  unchangedInput,
} from './timing.js';

export interface OperationTimes extends Time {
  readonly tuning: object;
  readonly scratchBytes: number;
  /** Of the input's bytes, by a kernel or by the API, whichever is faster. */
  readonly copy: Time;
  readonly stages?: readonly StageTime[];
}

export interface OperationOptions {
  readonly tuning?: object;
  readonly profile?: unknown;
  readonly stages?: boolean;
}

type AnyRunner = Runner<object, unknown, object>;

const CREATE = {
  scan: createScanOn,
  compaction: createCompactorOn,
  gather: createGathererOn,
  ranges: createRangeFinderOn,
  rows: createSorterOn,
  segments: createSorterOn,
  narrow: createSorterOn,
  'top-k': createTopKOn,
};

/** The options of the operation's `create…`. */
export function optionsOf({ spec, numbers }: Pick<OperationData, 'spec' | 'numbers'>): object {
  const maxCount = spec.count;
  const sorted = isSort(spec) && { maxCount, keyType: spec.keyType ?? 'f32', values: spec.values ?? 'u32' };
  switch (spec.operation) {
    case 'gather':
      return { maxCount, stride: spec.stride };
    case 'ranges':
      return { maxCount, keyType: 'u32', rangeCount: spec.rangeCount };
    case 'rows':
      return { ...sorted, rowLength: spec.rowLength };
    case 'segments':
      return { ...sorted, maxSegments: numbers?.segmentCount ?? maxCount };
    case 'top-k':
      return { maxCount, keyType: spec.keyType, k: spec.k, rowLength: spec.rowLength, order: 'descending' };
    default:
      return sorted || { maxCount };
  }
}

function createRunner(
  backend: Backend,
  data: Parameters<typeof optionsOf>[0],
  more: object,
): Promise<AnyRunner> {
  return CREATE[data.spec.operation](backend, { ...optionsOf(data), ...more } as never);
}

/** Compiles and self-checks the operation's kernels, which needs no data. */
export async function prepareOperation(
  backend: Backend,
  spec: OperationSpec,
  { tuning, profile }: OperationOptions = {},
): Promise<void> {
  (await createRunner(backend, { spec }, { tuning, profile, scratch: 'caller' })).destroy();
}

/** The call's input, with the outputs cleared, and the check of what they hold later. */
async function load(
  backend: Backend,
  { spec, inputs, expected, numbers }: OperationData,
  allocate: Allocate,
) {
  const buffers: Record<string, DeviceBuffer> = {};
  /** Of the inputs that the operation overwrites. */
  const originals: Record<string, BufferRange> = {};
  const outputs = Object.entries(expected).map(
    ([name, { length }]) => [name, new Uint32Array(length)] as const,
  );
  for (const [name, array] of [...Object.entries(inputs), ...outputs]) {
    if (name in buffers) originals[name] = { buffer: buffers[name], offset: 0, size: array.byteLength };
    // A compactor needs room for every position.
    buffers[name] = (await allocate(name === 'indices' ? 4 * spec.count : array.byteLength)).buffer;
    await backend.write(buffers[name], array);
  }
  const input: Input = {
    ...unchangedInput(backend, { ...buffers, count: spec.count, ...numbers }),
    restore(encoder) {
      for (const [name, original] of Object.entries(originals)) {
        backend.copy(encoder, original, { buffer: buffers[name], offset: 0 });
      }
    },
  };
  const check = async (): Promise<void> => {
    for (const [name, found] of outputs) {
      await backend.read(buffers[name], found);
      const right = expected[name];
      let at = 0;
      while (at < right.length && found[at] === right[at]) at++;
      if (at === right.length) continue;
      const problem = `word ${at} of ${name} is ${found[at]}, and not ${right[at]}`;
      throw new VrdxError('DRIVER_FAULT', `Wrong output for "${describeOperation(spec)}": ${problem}.`);
    }
  };
  const clear = async (): Promise<void> => {
    for (const [name, array] of outputs) await backend.write(buffers[name], array.fill(0));
  };
  return { input, check, clear };
}

/** Times the operation in turns with a copy of its input. It rejects unless the whole output is right. */
export function timeOperation(
  backend: Backend,
  data: OperationData,
  { tuning, profile, stages }: OperationOptions = {},
): Promise<OperationTimes> {
  const { spec } = data;
  return withBuffers(backend, async (allocate) => {
    const runner = await createRunner(backend, data, { tuning, profile });
    try {
      const { input, check } = await load(backend, data, allocate);
      const copies = await copySubjects(backend, Math.max(8, inputBytes(spec)), 1, allocate);
      // The operation is last, or its output would be restored away before the check.
      const [own, ...others] = (await measure(input, [...copies, runner])).reverse();
      await check();
      return {
        ...timeOf(own),
        tuning: runner.tuning,
        scratchBytes: runner.storageRequirements.size,
        copy: timeOf(others.sort((a, b) => a.median - b.median)[0]),
        stages: stages ? await timeStages(input, runner) : undefined,
      };
    } finally {
      runner.destroy();
    }
  });
}

/** Verifies the whole output of each tuning, and then times them in turns. */
export type Compare = (tunings: readonly object[]) => Promise<Timing[]>;

/** A tuning is tried in the profile that would hold it, so that all it leaves out is as users will get it. */
export function withComparison<T>(
  backend: Backend,
  data: OperationData,
  profileOf: (tuning: object) => unknown,
  options: MeasureOptions,
  work: (compare: Compare) => Promise<T>,
): Promise<T> {
  return withBuffers(backend, async (allocate) => {
    const { input, check, clear } = await load(backend, data, allocate);
    return work(async (tunings) => {
      const made = await Promise.allSettled(
        tunings.map((tuning) =>
          createRunner(backend, data, { profile: profileOf(tuning), scratch: 'caller' }),
        ),
      );
      const runners = made.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
      let scratch: DeviceBuffer | undefined;
      try {
        for (const each of made) if (each.status === 'rejected') throw each.reason;
        // One for all, so that none pushes another's out of the cache.
        scratch = await backend.createBuffer(
          Math.max(4, ...runners.map((each) => each.storageRequirements.size)),
        );
        const shared = { ...input, target: { ...input.target, scratch } };
        for (const runner of runners) {
          await clear();
          const encoder = backend.createEncoder();
          input.restore(encoder);
          runner.encode(encoder, shared.target);
          await backend.submit(encoder);
          await check();
        }
        return await measure(shared, runners, options);
      } finally {
        for (const owned of [...runners, scratch]) owned?.destroy();
      }
    });
  });
}
