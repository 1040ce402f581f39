// A renderer's first moments, in a process that has compiled nothing. It prints its times as JSON.
import type { Backend, Sorter } from '@vrdx/core';
import { createSorterOn } from '@vrdx/core/internal';
import { generateKeys, type StageTime, summarize } from '@vrdx/tuner/measure';
import { backendNamed, closeDevices, type DeviceName } from '../devices.js';
import { judgeOf, readWords } from './order.js';

/** In milliseconds. */
export interface StartUp {
  readonly 'first sorter': number;
  /** For a quarter more keys. */
  readonly 'second sorter': number;
  /** For four times as many, whose default tuning differs. */
  readonly 'larger sorter': number;
  readonly encode: number;
  /** Of the first sorter. Each ends when the last of its work does. */
  readonly phases: readonly StageTime[];
  /** When each of its kernels was asked for, and when it was ready. */
  readonly kernels: readonly (readonly [name: string, from: number, to: number])[];
}

/** Enough for the engine to compile the code, as it has after a few seconds of frames. */
const FRAMES = 300;

const [device, count] = [process.argv[2] as DeviceName, Number(process.argv[3])];
const plain = await backendNamed(device);
const kernels = new Map<unknown, [name: string, from: number, to: number]>();
let [start, checked] = [0, 0];
const now = (): number => performance.now() - start;

const backend: Backend = {
  ...plain,
  async compile(kernel) {
    const from = now();
    const pipeline = await plain.compile(kernel);
    const name = kernel.constants.ON_TRIAL ? `${kernel.name} on trial` : kernel.name;
    if (!kernels.has(pipeline)) kernels.set(pipeline, [name, from, now()]);
    return pipeline;
  },
  async read(...call) {
    await plain.read(...call);
    checked = now();
  },
};

async function create(maxCount: number): Promise<[Sorter, ms: number]> {
  start = performance.now();
  const sorter = await createSorterOn(backend, {
    keyType: 'f32',
    maxCount,
    values: 'indices',
    keepKeys: true,
  });
  return [sorter, now()];
}

/** Only the last frame is submitted, and its order is verified. */
async function timeEncode(sorter: Sorter): Promise<number> {
  const depths = new Uint32Array(generateKeys({ keyType: 'f32', count, distribution: 'uniform' }).buffer);
  const [keys, values, word] = await Promise.all([count, count, 1].map((n) => backend.createBuffer(4 * n)));
  await backend.write(keys, depths);
  await backend.write(word, Uint32Array.of(count));
  let encoder: unknown;
  const times = Array.from({ length: FRAMES }, () => {
    encoder = backend.createEncoder();
    start = performance.now();
    sorter.encode(encoder, { keys, values, count: { buffer: word, offset: 0 } });
    return now();
  });
  await backend.submit(encoder);
  judgeOf(depths, count)(await readWords(backend, values, count));
  return summarize(times.slice(FRAMES / 2), 'wall-clock').median;
}

const [sorter, first] = await create(count);
const compiles = [...kernels.values()];
const ends = [0, compiles[0][1], Math.max(...compiles.map(([, , to]) => to)), checked, first];
const startUp: StartUp = {
  'first sorter': first,
  'second sorter': (await create(Math.ceil(1.25 * count)))[1],
  'larger sorter': (await create(4 * count))[1],
  encode: await timeEncode(sorter),
  phases: ['plan', 'compile', 'check', 'allocate'].map((stage, i) => ({ stage, ms: ends[i + 1] - ends[i] })),
  kernels: compiles,
};
console.log(JSON.stringify(startUp));
await closeDevices();
