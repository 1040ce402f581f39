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
import { measure, type StageTime, type Time, timeOf, timeStages, unchangedInput } from './timing.js';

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

function createRunner(backend: Backend, spec: OperationSpec, tuning?: object): Promise<AnyRunner> {
  const options = { maxCount: spec.count, tuning };
  switch (spec.operation) {
    case 'scan':
      return createScanOn(backend, options);
    case 'compaction':
      return createCompactorOn(backend, options);
    case 'gather':
      return createGathererOn(backend, { ...options, stride: spec.stride });
    case 'ranges':
      return createRangeFinderOn(backend, { ...options, keyType: 'u32', rangeCount: spec.rangeCount });
  }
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
  return { buffers, check };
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
