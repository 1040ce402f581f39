import type { Backend } from '../../../backend.js';
import { refuse } from '../../../checks.js';
import { VrdxError } from '../../../errors.js';
import { type KeyArray, keyBytes, type SortRequest } from '../../../keys.js';
import { withFreshSeed } from '../../../plan/plan.js';
import { createQueue, type Queue } from '../../../queue.js';
import { largestCount, prepare } from '../../../run/prepare.js';
import { createWorkspace, type Workspace } from '../../../run/workspace.js';
import { SORT } from '../index.js';
import type { ArgsortOptions, SortOptions, TuningOptions } from '../types.js';
import { checkHostArrays } from './checks.js';
import { type Columns, mergeRuns } from './merge.js';

/** Up to this size, `Backend.read` either fills its target or leaves it untouched. */
export const WHOLE_READ_BYTES = 2 ** 28;
/** Larger device buffers are freed when their sort ends. 2^25 64-bit pairs fit. */
const KEPT_BYTES = 2 ** 30;

interface Host {
  readonly queue: Queue;
  readonly workspace: Workspace;
  /** Holds values until their keys have arrived too. Kept, because fresh pages cost more than the copy. */
  spare?: Uint32Array;
}

const hosts = new WeakMap<Backend, Host>();

function hostOf(backend: Backend): Host {
  const host: Host = hosts.get(backend) ?? {
    workspace: createWorkspace(backend),
    queue: createQueue(() => {
      host.workspace.release();
      host.spare = undefined;
    }),
  };
  hosts.set(backend, host);
  return host;
}

function wordsOf(array: KeyArray): Uint32Array {
  return new Uint32Array(array.buffer, array.byteOffset, array.byteLength / 4);
}

function allocate(words: number): Uint32Array<ArrayBuffer> {
  try {
    return new Uint32Array(words);
  } catch (cause) {
    const message = `The host has no room for ${words * 4} more bytes; sort fewer keys at a time.`;
    throw new VrdxError('OUT_OF_MEMORY', message, { cause });
  }
}

/** Rounds up by at most an eighth, so that arrays of similar lengths share buffers. */
function capacityFor(count: number): number {
  const step = 2 ** Math.max(0, Math.floor(Math.log2(count)) - 3);
  return Math.ceil(count / step) * step;
}

/** Sorts `input` into `output`, and writes to `output` only when nothing can fail any more. */
async function sortColumns(
  backend: Backend,
  whole: SortRequest,
  options: TuningOptions,
  input: Columns & { readonly keys: Uint32Array },
  output: Columns,
): Promise<void> {
  const host = hostOf(backend);
  const { workspace } = host;
  const count = whole.maxCount;
  const words = keyBytes(whole.keyType) / 4;
  const largest = Math.max(1, largestCount(SORT, backend, whole, options, capacityFor(count || 1)));
  const runLength = count && Math.ceil(count / Math.ceil(count / largest));
  const request = { ...whole, maxCount: Math.min(capacityFor(runLength || 1), largest) };
  const calls = [{ count: runLength }, { count: count % runLength || 0 }];
  const { plan } = await prepare(SORT, backend, request, options, calls);
  const sortRun = (keys: Uint32Array, values?: Uint32Array) =>
    workspace.run(plan, withFreshSeed({ count: keys.length / words }), { keys, values }, request.maxCount);
  const checkLive = () => {
    if (input.keys.length !== count * words || (input.values ?? { length: count }).length !== count) {
      refuse(
        'INVALID_ARGUMENT',
        'An array was transferred or has shrunk during its sort; await the sort first',
      );
    }
  };
  checkLive();
  if (!count) return;

  if (runLength === count && input.keys.byteLength <= WHOLE_READ_BYTES) {
    await sortRun(input.keys, input.values);
    let values = output.values;
    if (input.values) {
      if (!host.spare || host.spare.length < count) host.spare = allocate(request.maxCount);
      values = host.spare.subarray(0, count);
    }
    if (values) await workspace.read('values', values);
    checkLive();
    if (output.keys) await workspace.read('keys', output.keys);
    checkLive();
    if (values) input.values?.set(values);
    return;
  }

  const runs = { keys: allocate(count * words), values: output.values && allocate(count) };
  for (let start = 0; start < count; start += runLength) {
    const end = Math.min(count, start + runLength);
    const keysOf = ({ keys }: typeof input) => keys.subarray(start * words, end * words);
    checkLive();
    await sortRun(keysOf(input), input.values?.subarray(start, end));
    await workspace.read('keys', keysOf(runs));
    if (!runs.values) continue;
    await workspace.read('values', runs.values.subarray(start, end));
    if (start && !input.values) for (let i = start; i < end; i++) runs.values[i] += start;
  }
  checkLive();
  if (runLength < count) return mergeRuns(whole, runLength, runs, output);
  output.keys?.set(runs.keys);
  if (runs.values) output.values?.set(runs.values);
}

function enqueue(...job: Parameters<typeof sortColumns>): Promise<void> {
  const { queue, workspace } = hostOf(job[0]);
  return queue(async () => {
    try {
      await sortColumns(...job);
      workspace.release(KEPT_BYTES);
    } catch (error) {
      workspace.release();
      throw error;
    }
  });
}

export async function sortOn(backend: Backend, keys: KeyArray, options: SortOptions = {}): Promise<void> {
  const request = checkHostArrays(keys, options);
  const columns = { keys: wordsOf(keys), values: options.values && wordsOf(options.values) };
  await enqueue(backend, request, { ...options }, columns, columns);
}

export async function argsortOn(
  backend: Backend,
  keys: KeyArray,
  options: ArgsortOptions = {},
): Promise<Uint32Array<ArrayBuffer>> {
  const request = checkHostArrays(keys, options, 'argsort');
  if (keys.length > 2 ** 32) {
    refuse(
      'COUNT_TOO_LARGE',
      `There are ${keys.length} keys, and 32-bit indices allow ${2 ** 32}; sort fewer`,
    );
  }
  const indices = allocate(keys.length);
  await enqueue(backend, request, { ...options }, { keys: wordsOf(keys) }, { values: indices });
  return indices;
}
