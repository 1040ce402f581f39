// A renderer with `quickStart`, in a process that has compiled nothing. It prints its times as JSON.
import { setTimeout } from 'node:timers/promises';
import type { Backend } from '@vrdx/core';
import { createSorterOn } from '@vrdx/core/internal';
import { generateKeys } from '@vrdx/tuner/measure';
import { backendNamed, closeDevices, type DeviceName } from '../devices.js';
import { judgeOf, readWords } from './order.js';

/** In milliseconds from the call of `createSorter`. */
export interface QuickStart {
  /** To the end of the first sort. */
  readonly 'quick start': number;
  /** To the end of the first sort on the final kernels, with no call of `fullSpeed`. */
  readonly 'full speed': number;
}

const FRAME_MS = 16;
const PATIENCE_MS = 120_000;

const [device, count] = [process.argv[2] as DeviceName, Number(process.argv[3])];
const plain = await backendNamed(device);
const clamped = new Set<unknown>();
let interim = true;

const backend: Backend = {
  ...plain,
  async compile(kernel) {
    const pipeline = await plain.compile(kernel);
    if (kernel.constants.ON_TRIAL) clamped.add(pipeline);
    return pipeline;
  },
  record(encoder, launches, timestamps) {
    interim = launches.some(({ pipeline }) => clamped.has(pipeline));
    plain.record(encoder, launches, timestamps);
  },
};

const depths = new Uint32Array(generateKeys({ keyType: 'f32', count, distribution: 'uniform' }).buffer);
const [keys, first, later, word] = await Promise.all(
  [count, count, count, 1].map((words) => backend.createBuffer(4 * words)),
);
await backend.write(keys, depths);
await backend.write(word, Uint32Array.of(count));

const start = performance.now();
const options = { keyType: 'f32', maxCount: count, values: 'indices', keepKeys: true } as const;
const sorter = await createSorterOn(backend, { ...options, quickStart: true });

async function frame(values: typeof keys): Promise<{ end: number; final: boolean }> {
  const encoder = backend.createEncoder();
  sorter.encode(encoder, { keys, values, count: { buffer: word, offset: 0 } });
  const final = !interim;
  await backend.submit(encoder);
  return { end: performance.now() - start, final };
}

const opening = await frame(first);
let last = await frame(later);
while (!last.final) {
  if (last.end > PATIENCE_MS) throw new Error('The final kernels never came into force.');
  await setTimeout(FRAME_MS);
  last = await frame(later);
}
const judge = judgeOf(depths, count);
for (const values of [first, later]) judge(await readWords(backend, values, count));
console.log(JSON.stringify({ 'quick start': opening.end, 'full speed': last.end } satisfies QuickStart));
await closeDevices();
