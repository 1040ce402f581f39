import { type KeyArray, VrdxError } from '@vrdx/core';
import { KEY_ARRAYS } from '@vrdx/core/internal';
import type { HostData } from './data.js';
import { wordsOf } from './distributions.js';
import { type MeasureOptions, summarize, type Timing } from './timing.js';

declare const performance: { now(): number };

/** Sorts host arrays in place. */
export type HostSort = (keys: KeyArray, values?: Int32Array) => unknown;

/**
 * Times calls by the wall clock, and verifies the last. The first call is a warm-up, unless it outlasts the
 * budget and `minIterations` is 1, the default.
 */
export async function measureOnHost(
  data: HostData,
  sort: HostSort,
  { budgetMs = 200, minIterations = 1, maxIterations = 25 }: MeasureOptions = {},
): Promise<Timing> {
  const { spec, input } = data;
  const keys = new KEY_ARRAYS[spec.keyType](spec.count);
  const values = input.values && new Int32Array(spec.count);
  const timeCall = async (): Promise<number> => {
    wordsOf(keys).set(input.keys);
    values?.set(input.values ?? []);
    const start = performance.now();
    await sort(keys, values);
    return performance.now() - start;
  };

  const first = await timeCall();
  const samples = first > budgetMs && minIterations === 1 ? [first] : [];
  const wanted = Math.max(minIterations, Math.min(maxIterations, Math.floor(budgetMs / first)));
  while (samples.length < wanted) samples.push(await timeCall());

  const problem = await data.check((into) => {
    into.keys.set(wordsOf(keys));
    into.values?.set(values ?? []);
  });
  if (problem) throw new VrdxError('DRIVER_FAULT', `A timed sort gave wrong output: ${problem}.`);
  return summarize(samples, 'wall-clock');
}
