import { type Backend, VrdxError } from '@vrdx/core';
import {
  createCompactorOn,
  createGathererOn,
  createRangeFinderOn,
  createScanOn,
  type DeviceBuffer,
  type Runner,
} from '@vrdx/core/internal';
import { type Allocate, copySubjects, withBuffers } from './bandwidth.js';
import { describeOperation, inputBytes, type OperationData, type OperationSpec } from './operation-data.js';
import {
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
  /** Of the input's bytes, by a kernel or by the API, whichever is faster. */
  readonly copy: Time;
  readonly stages?: readonly StageTime[];
}

export interface OperationOptions {
  readonly tuning?: object;
  readonly stages?: boolean;
}

type AnyRunner = Runner<object, unknown, object>;

const CREATE = {
  scan: createScanOn,
  compaction: createCompactorOn,
  gather: createGathererOn,
  ranges: createRangeFinderOn,
};

/** The options of the operation's `create…`. */
export function optionsOf(spec: OperationSpec): object {
  const maxCount = spec.count;
  if (spec.operation === 'gather') return { maxCount, stride: spec.stride };
  return spec.operation === 'ranges'
    ? { maxCount, keyType: 'u32', rangeCount: spec.rangeCount }
    : { maxCount };
}

function createRunner(backend: Backend, spec: OperationSpec, tuning?: object): Promise<AnyRunner> {
  return CREATE[spec.operation](backend, { ...optionsOf(spec), tuning } as never);
}

/** The call's buffers, with the outputs cleared, and the check of what they hold later. */
async function load(backend: Backend, { spec, inputs, expected }: OperationData, allocate: Allocate) {
  const buffers: Record<string, DeviceBuffer> = {};
  const outputs = Object.entries(expected).map(
    ([name, { length }]) => [name, new Uint32Array(length)] as const,
  );
  for (const [name, array] of [...Object.entries(inputs), ...outputs]) {
    // A compactor needs room for every position.
    buffers[name] = (await allocate(name === 'indices' ? 4 * spec.count : array.byteLength)).buffer;
    await backend.write(buffers[name], array);
  }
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
  return { buffers, check, clear };
}

/** Times the operation in turns with a copy of its input. It rejects unless the whole output is right. */
export function timeOperation(
  backend: Backend,
  data: OperationData,
  { tuning, stages }: OperationOptions = {},
): Promise<OperationTimes> {
  const { spec } = data;
  return withBuffers(backend, async (allocate) => {
    const runner = await createRunner(backend, spec, tuning);
    try {
      const { buffers, check } = await load(backend, data, allocate);
      const input = unchangedInput(backend, { ...buffers, count: spec.count });
      const copies = await copySubjects(backend, Math.max(8, inputBytes(spec)), 1, allocate);
      const [own, ...others] = await measure(input, [runner, ...copies]);
      await check();
      return {
        ...timeOf(own),
        tuning: runner.tuning,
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

export function withComparison<T>(
  backend: Backend,
  data: OperationData,
  options: MeasureOptions,
  work: (compare: Compare) => Promise<T>,
): Promise<T> {
  return withBuffers(backend, async (allocate) => {
    const { buffers, check, clear } = await load(backend, data, allocate);
    const input = unchangedInput(backend, { ...buffers, count: data.spec.count });
    return work(async (tunings) => {
      const runners: AnyRunner[] = [];
      try {
        for (const tuning of tunings) {
          const runner = await createRunner(backend, data.spec, tuning);
          runners.push(runner);
          await clear();
          const encoder = backend.createEncoder();
          runner.encode(encoder, input.target);
          await backend.submit(encoder);
          await check();
        }
        return await measure(input, runners, options);
      } finally {
        for (const runner of runners) runner.destroy();
      }
    });
  });
}
