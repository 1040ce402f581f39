import type { Backend } from '../../backend.js';
import { type AnyKeyArray, keyBytes } from '../../keys.js';
import type { TuningOptions } from '../../operation.js';
import { withFreshSeed } from '../../plan/plan.js';
import { largestCount, prepare } from '../../run/prepare.js';
import { allocate, capacityFor, enqueue, hostOf } from '../sort/host/memory.js';
import { mergeRuns } from '../sort/host/merge.js';
import { checkLive, laterWordsOf } from '../sort/host/sort.js';
import { TOP_K } from './index.js';
import { checkTopK, lastSortOf, mostRows, type TopKRequest, topKResult } from './options.js';
import type { TopKOptions, TopKResult, TopKTuning } from './types.js';

type Items = Record<'keys' | 'values', Uint32Array<ArrayBuffer>>;

/** Fills `output` with the result, whatever the size of the keys. */
async function select(
  backend: Backend,
  whole: TopKRequest,
  options: TuningOptions<TopKTuning>,
  keys: Uint32Array,
  output: Items,
): Promise<void> {
  const { workspace } = hostOf(backend);
  const { k, maxCount: count, rowLength: length = count } = whole;
  const words = keyBytes(whole.keyType) / 4;
  const itemsFor = (size: number): Items => ({ keys: allocate(size * words), values: allocate(size) });
  const slice = ({ keys, values }: Items, start: number, size: number): Items => ({
    keys: keys.subarray(start * words, (start + size) * words),
    values: values.subarray(start, start + size),
  });
  const largest = (request: TopKRequest) =>
    Math.max(1, largestCount(TOP_K, backend, request, options, capacityFor(count)));

  const run = async (request: TopKRequest, start: number, size: number, into: Items) => {
    const facts = { count: size, 'outputKeys.given': 1, 'outputIndices.given': 1 };
    const { plan } = await prepare(TOP_K, backend, request, options, [facts]);
    checkLive(whole, { keys });
    const own = keys.subarray(start * words, (start + size) * words);
    await workspace.run(plan, withFreshSeed(facts), { keys: own }, request.maxCount);
    await workspace.read('outputKeys', into.keys);
    await workspace.read('outputIndices', into.values);
  };

  /** Selects from each part of a row that is too long for the device, and merges the results. */
  const runInParts = async (row: number) => {
    const part = largest({ ...whole, rowLength: undefined });
    const [each, rest] = [Math.min(k, part), Math.min(k, length % part)];
    const total = Math.floor(length / part) * each + rest;
    const [runs, merged] = [itemsFor(total), itemsFor(total)];
    for (let first = 0; first < length; first += part) {
      const size = Math.min(part, length - first);
      const into = slice(runs, (first / part) * each, Math.min(k, size));
      await run(
        { ...whole, maxCount: size, k: into.values.length, rowLength: undefined },
        row * length + first,
        size,
        into,
      );
      for (let i = 0; i < into.values.length; i++) into.values[i] += first;
    }
    mergeRuns({ ...lastSortOf(whole), maxCount: total }, each, runs, merged);
    const best = slice(merged, 0, k);
    output.keys.set(best.keys, row * k * words);
    output.values.set(best.values, row * k);
  };

  const maxCount = largest(whole);
  const together = Math.floor(maxCount / length);
  for (let row = 0; row < count / length; row += together || 1) {
    const rows = Math.min(together, count / length - row);
    if (rows)
      await run({ ...whole, maxCount }, row * length, rows * length, slice(output, row * k, rows * k));
    else await runInParts(row);
  }
  checkLive(whole, { keys });
}

export async function topKOn<Keys extends AnyKeyArray>(
  backend: Backend,
  keys: Keys,
  options: TopKOptions,
): Promise<TopKResult<Keys>> {
  const request = checkTopK(keys, options);
  const taken = request.k * mostRows(request);
  const output = { keys: allocate((taken * keyBytes(request.keyType)) / 4), values: allocate(taken) };
  const [words, copied] = [laterWordsOf(keys, request), { ...options }];
  if (taken) await enqueue(backend, () => select(backend, request, copied, words(), output));
  return topKResult(keys, request, output.keys.buffer, output.values.buffer);
}
