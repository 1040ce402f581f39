import {
  generateKeys,
  type KeySpec,
  loadWorkload,
  measure,
  summarize,
  type WorkloadSpec,
} from '@vrdx/tuner/measure';
import { createSorter, type KeyArray, sort, type TuningSource } from '@vrdx/webgpu';
import { backendOf } from '@vrdx/webgpu/backend';
import type { BuiltInResult } from './built-in.worker.js';

/** Milliseconds for one count. */
export interface Row {
  readonly count: number;
  readonly keys: number;
  readonly pairs: number;
  readonly array: number;
  readonly builtIn: number;
  /** Where the tunings of the keys and of the pairs came from. */
  readonly sources: readonly TuningSource[];
}

export interface Setting {
  readonly device: GPUDevice;
  readonly profile?: unknown;
  readonly signal: AbortSignal;
}

const ARRAY_ROUNDS = 5;

const wordsOf = (keys: KeyArray): Int32Array => new Int32Array(keys.buffer);

async function timeBuffers(
  { device, profile, signal }: Setting,
  spec: WorkloadSpec,
): Promise<{ ms: number; source: TuningSource }> {
  signal.throwIfAborted();
  const { keyType, count: maxCount, values } = spec;
  const sorter = await createSorter(device, { keyType, maxCount, values, profile });
  const workload = await loadWorkload(backendOf(device), spec).catch((error) => {
    sorter.destroy();
    throw error;
  });
  try {
    signal.throwIfAborted();
    const [{ median }] = await measure(workload, [sorter]);
    const problem = await workload.check();
    if (problem) throw new Error(`The sort of ${maxCount} keys was wrong: ${problem}`);
    return { ms: median, source: sorter.tuningSource };
  } finally {
    workload.destroy();
    sorter.destroy();
  }
}

async function timeArray(
  { device, profile, signal }: Setting,
  keys: KeyArray,
  right: KeyArray,
): Promise<number> {
  const expected = wordsOf(right);
  const times: number[] = [];
  for (let round = 0; round <= ARRAY_ROUNDS; round++) {
    signal.throwIfAborted();
    const copy = keys.slice();
    const start = performance.now();
    await sort(device, copy, { profile });
    // The first round compiles and allocates.
    if (round) times.push(performance.now() - start);
    if (wordsOf(copy).some((word, i) => word !== expected[i])) {
      throw new Error(`The sort of ${keys.length} keys differs from TypedArray.prototype.sort.`);
    }
  }
  return summarize(times, 'wall-clock').median;
}

function timeBuiltIn({ signal }: Setting, keys: KeyArray): Promise<BuiltInResult> {
  signal.throwIfAborted();
  const worker = new Worker(new URL('./built-in.worker.ts', import.meta.url), { type: 'module' });
  return new Promise<BuiltInResult>((resolve, reject) => {
    signal.onabort = () => reject(signal.reason);
    worker.onerror = ({ message }) => reject(new Error(message ?? 'The worker did not load.'));
    worker.onmessage = ({ data }) => resolve(data);
    worker.postMessage(keys);
  }).finally(() => worker.terminate());
}

/** Rejects if any output is wrong. */
export async function timeRow(setting: Setting, spec: KeySpec): Promise<Row> {
  const keys = await timeBuffers(setting, { ...spec, values: 'none' });
  const pairs = await timeBuffers(setting, { ...spec, values: 'u32' });
  const input = generateKeys(spec);
  const { ms: builtIn, sorted } = await timeBuiltIn(setting, input);
  const array = await timeArray(setting, input, sorted);
  return {
    count: spec.count,
    keys: keys.ms,
    pairs: pairs.ms,
    array,
    builtIn,
    sources: [keys.source, pairs.source],
  };
}
