import type { KeyArray, KeyType, ValueMode } from '@vrdx/core';
import { keyBytes, keyFormatOf, type SortRequest } from '@vrdx/core/internal';
import { type Distribution, generateWords, type KeySpec, wordsOf } from './distributions.js';
import { type AnyKeyType, bytesOfKey } from './key-types.js';
import { CHANGED_ITEMS, fingerprint, type Items, orderProblem, sameItems } from './verify.js';

/** An ascending sort on all bits. */
export interface WorkloadSpec extends KeySpec<AnyKeyType> {
  readonly values: ValueMode;
}

/** The same, or a sort of the user's `own` keys. */
export interface SortSpec extends Omit<WorkloadSpec, 'distribution'> {
  readonly distribution: Distribution | 'own';
}

/** A workload of any size. */
export type Kind = Omit<SortSpec, 'count'>;

/** A workload's input on the host, and the judge of its output. */
export interface HostData {
  readonly spec: SortSpec;
  readonly input: Items;
  /** Says what is wrong with the output that `read` supplies, if anything. One call at a time. */
  check(read: (into: Items) => unknown): Promise<string | undefined>;
}

export function sortRequest({ keyType, count, values }: SortSpec): SortRequest {
  const format = keyFormatOf(keyType);
  const top = 8 * keyBytes(format.keyType);
  return {
    ...format,
    maxCount: count,
    values,
    order: 'ascending',
    bits: [top - 8 * bytesOfKey(keyType), top],
  };
}

export function itemBytes({ keyType, values }: Kind): number {
  return bytesOfKey(keyType) + (values === 'none' ? 0 : 4);
}

export function describeKind({ distribution, keyType, values }: Kind): string {
  return `${distribution} ${keyType} ${{ none: 'keys', u32: 'pairs', indices: 'indices' }[values]}`;
}

export const arraysOf = ({ keys, values }: Items): Int32Array[] => (values ? [keys, values] : [keys]);

/** Items, with the fingerprint that a sort must preserve. */
interface Input {
  readonly items: Items;
  readonly expected: number;
}

function inputOf(spec: SortSpec, keys: Int32Array, first: number, length: number): Input {
  const values = spec.values === 'none' ? undefined : new Int32Array(length);
  if (values) for (let i = 0; i < values.length; i++) values[i] = first + i;
  const expected = fingerprint(spec.keyType, { keys, values });
  // A sort that must generate indices finds none lying in the buffer.
  if (spec.values === 'indices') values?.fill(-1);
  return { items: { keys, values }, expected };
}

/** The input, or `length` items of it from `first`. */
export function generateItems(spec: WorkloadSpec, first = 0, length: number = spec.count): Input {
  return inputOf(spec, generateWords(spec, first, length), first, length);
}

export function generateData(spec: WorkloadSpec): HostData {
  return dataOf(spec, generateItems(spec));
}

export function ownData(keys: KeyArray, keyType: KeyType, values: ValueMode): HostData {
  const spec = { keyType, distribution: 'own', values, count: keys.length } as const;
  return dataOf(spec, inputOf(spec, wordsOf(keys), 0, keys.length));
}

function dataOf(spec: SortSpec, { items: input, expected }: Input): HostData {
  let output: Items | undefined;
  let right: Items | undefined;
  return {
    spec,
    input,
    async check(read) {
      output ??= {
        keys: new Int32Array(input.keys.length),
        values: input.values && new Int32Array(spec.count),
      };
      await read(output);
      // A stable sort has one right output, and comparing with it is the cheapest check.
      if (right && sameItems(output, right)) return;
      const problem = orderProblem(spec.keyType, output);
      if (problem) return problem;
      if (fingerprint(spec.keyType, output) !== expected) return CHANGED_ITEMS;
      [right, output] = [output, undefined];
    },
  };
}

/** `2^20` for a power of two from 2^10 up, and `1,000,000` for any other count. */
export function describeCount(count: number): string {
  const power = Math.log2(count);
  return Number.isInteger(power) && power >= 10 ? `2^${power}` : count.toLocaleString('en-US');
}
