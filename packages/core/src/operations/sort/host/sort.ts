import type { Backend } from '../../../backend.js';
import { refuse } from '../../../checks.js';
import { type AnyKeyArray, keyBytes, type SortRequest } from '../../../keys.js';
import { withFreshSeed } from '../../../plan/plan.js';
import { largestCount, prepare } from '../../../run/prepare.js';
import { type HostFormat, isNarrow, widen } from '../../narrow/host.js';
import { SORT } from '../index.js';
import type { TuningOptions } from '../types.js';
import { allocate, capacityFor, hostOf, WHOLE_READ_BYTES, wordsOf } from './memory.js';
import { type Columns, mergeRuns } from './merge.js';

export type Input = Columns & { readonly keys: Uint32Array };

export function checkLength(array: AnyKeyArray | undefined, length: number): void {
  if (array && array.length < length) {
    refuse(
      'INVALID_ARGUMENT',
      'An array was transferred or has shrunk during its sort; await the sort first',
    );
  }
}

export function checkLive(request: Pick<SortRequest, 'maxCount' | 'keyType'>, { keys, values }: Input): void {
  checkLength(keys, (request.maxCount * keyBytes(request.keyType)) / 4);
  checkLength(values, request.maxCount);
}

/** Gives the words of the keys when the call has its turn. Narrow keys are copied only then, after earlier sorts. */
export function laterWordsOf(keys: AnyKeyArray, format: HostFormat): () => Uint32Array {
  if (!isNarrow(keys)) {
    const words = wordsOf(keys);
    return () => words;
  }
  const { length } = keys;
  return () => {
    checkLength(keys, length);
    return length ? widen(keys, format).subarray(0, length) : allocate(0);
  };
}

/** Reads the result of the last run, of at most `WHOLE_READ_BYTES`. A failure leaves `input` unchanged. */
export async function readColumns(
  backend: Backend,
  request: SortRequest,
  input: Input,
  output: Columns,
): Promise<void> {
  const host = hostOf(backend);
  const count = request.maxCount;
  let values = output.values;
  if (input.values) {
    if (!host.spare || host.spare.length < count) host.spare = allocate(capacityFor(count));
    values = host.spare.subarray(0, count);
  }
  if (values) await host.workspace.read('values', values);
  checkLive(request, input);
  if (output.keys) await host.workspace.read('keys', output.keys);
  checkLive(request, input);
  if (values && input.values) output.values?.set(values);
}

/** Sorts `input` into `output`, and writes to `output` only when nothing can fail any more. */
export async function sortColumns(
  backend: Backend,
  whole: SortRequest,
  options: TuningOptions,
  input: Input,
  output: Columns,
): Promise<void> {
  const { workspace } = hostOf(backend);
  const count = whole.maxCount;
  const words = keyBytes(whole.keyType) / 4;
  const largest = Math.max(1, largestCount(SORT, backend, whole, options, capacityFor(count || 1)));
  const runLength = count && Math.ceil(count / Math.ceil(count / largest));
  const request = { ...whole, maxCount: Math.min(capacityFor(runLength || 1), largest) };
  const calls = [{ count: runLength }, { count: count % runLength || 0 }];
  const { plan } = await prepare(SORT, backend, request, options, calls);
  const sortRun = (keys: Uint32Array, values?: Uint32Array) =>
    workspace.run(plan, withFreshSeed({ count: keys.length / words }), { keys, values }, request.maxCount);
  checkLive(whole, input);
  if (!count) return;

  if (runLength === count && input.keys.byteLength <= WHOLE_READ_BYTES) {
    await sortRun(input.keys, input.values);
    return readColumns(backend, whole, input, output);
  }

  const runs = { keys: allocate(count * words), values: output.values && allocate(count) };
  for (let start = 0; start < count; start += runLength) {
    const end = Math.min(count, start + runLength);
    const keysOf = ({ keys }: typeof input) => keys.subarray(start * words, end * words);
    checkLive(whole, input);
    await sortRun(keysOf(input), input.values?.subarray(start, end));
    await workspace.read('keys', keysOf(runs));
    if (!runs.values) continue;
    await workspace.read('values', runs.values.subarray(start, end));
    if (start && !input.values) for (let i = start; i < end; i++) runs.values[i] += start;
  }
  checkLive(whole, input);
  if (runLength < count) return mergeRuns(whole, runLength, runs, output);
  output.keys?.set(runs.keys);
  if (runs.values) output.values?.set(runs.values);
}
