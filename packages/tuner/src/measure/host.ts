import { type KeyArray, type KeyType, VrdxError } from '@vrdx/core';
import { KEY_ARRAYS } from '@vrdx/core/internal';
import type { HostData } from './data.js';
import { bytesOfKey } from './key-types.js';
import { type MeasureOptions, summarize, type Timing } from './timing.js';

declare const performance: { now(): number };

/** Sorts host arrays in place. A `Uint16Array` may hold the bits of a float's `keyType`. */
export type HostSort = (
  keys: KeyArray | Uint16Array | Int16Array,
  options: { readonly values?: Int32Array; readonly keyType?: 'f16' | 'bf16' },
) => unknown;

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
  const words = new Int32Array(input.keys.length);
  const Narrow = spec.keyType === 'i16' ? Int16Array : Uint16Array;
  const Keys = bytesOfKey(spec.keyType) === 2 ? Narrow : KEY_ARRAYS[spec.keyType as KeyType];
  const keys = new Keys(words.buffer, 0, spec.count);
  const keyType = spec.keyType === 'f16' || spec.keyType === 'bf16' ? spec.keyType : undefined;
  const values = input.values && new Int32Array(spec.count);
  const timeCall = async (): Promise<number> => {
    words.set(input.keys);
    values?.set(input.values ?? []);
    const start = performance.now();
    await sort(keys, { values, keyType });
    return performance.now() - start;
  };

  const first = await timeCall();
  const samples = first > budgetMs && minIterations === 1 ? [first] : [];
  const wanted = Math.max(minIterations, Math.min(maxIterations, Math.floor(budgetMs / first)));
  while (samples.length < wanted) samples.push(await timeCall());

  const problem = await data.check((into) => {
    into.keys.set(words);
    into.values?.set(values ?? []);
  });
  if (problem) throw new VrdxError('DRIVER_FAULT', `A timed sort gave wrong output: ${problem}.`);
  return summarize(samples, 'wall-clock');
}
