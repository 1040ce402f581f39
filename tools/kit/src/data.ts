// Generates and checks workloads on all cores. On one, that takes a thousand times as long as the sort.
import { availableParallelism } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import {
  bytesOfKey,
  CHANGED_ITEMS,
  type HostData,
  type Items,
  type OperationData,
  type OperationSpec,
  type WorkloadSpec,
  wordsOfKeys,
} from '@vrdx/tuner/measure';
import { Piscina } from 'piscina';
import type { Part, Verdict } from './data-worker.js';

const PART_ITEMS = 2 ** 19;

const threads = availableParallelism();
const pool = new Piscina<Part | OperationSpec>({
  filename: new URL('./data-worker.js', import.meta.url).href,
  name: 'inspect',
  minThreads: threads,
  maxThreads: threads,
});

/** Generates or inspects `items`, which lie in shared memory and start at place `first` of the workload. */
export async function onAllCores(
  name: 'generate' | 'inspect',
  spec: WorkloadSpec,
  items: Items,
  first = 0,
): Promise<Verdict> {
  const count = items.keys.byteLength / bytesOfKey(spec.keyType);
  const verdicts: Verdict[] = await Promise.all(
    Array.from({ length: Math.ceil(count / PART_ITEMS) }, (_, i) =>
      pool.run(
        { spec, items, first, start: i * PART_ITEMS, end: Math.min(count, (i + 1) * PART_ITEMS) },
        { name },
      ),
    ),
  );
  return {
    sum: verdicts.reduce((total, { sum }) => (total + sum) | 0, 0),
    problem: verdicts.find(({ problem }) => problem)?.problem,
  };
}

/** `operationData`, on another thread. */
export function makeOperationData(spec: OperationSpec): Promise<OperationData> {
  return pool.run(spec, { name: 'operation' });
}

/** Touching fresh pages costs more than filling them, so each role keeps its memory for the next workload. */
const memories = new Map<string, SharedArrayBuffer>();

type Role = 'input' | 'other input' | 'output';

/** Room for the workload's items. It stays valid until the next call with the same role. */
export function sharedItems(role: Role, { keyType, count, values }: WorkloadSpec): Items {
  const words = (name: string, bytes: number): Int32Array => {
    const kept = memories.get(name);
    const memory = kept && kept.byteLength >= bytes ? kept : new SharedArrayBuffer(bytes);
    memories.set(name, memory);
    return new Int32Array(memory, 0, bytes / 4);
  };
  return {
    keys: words(`${role} keys`, 4 * wordsOfKeys(keyType, count)),
    values: values === 'none' ? undefined : words(`${role} values`, count * 4),
  };
}

async function generate(role: Role, spec: WorkloadSpec): Promise<HostData> {
  const input = sharedItems(role, spec);
  const expected = await onAllCores('generate', spec, input);
  return {
    spec,
    input,
    async check(read) {
      const output = sharedItems('output', spec);
      await read(output);
      const { sum, problem } = await onAllCores('inspect', spec, output);
      return problem ?? (sum === expected.sum ? undefined : CHANGED_ITEMS);
    },
  };
}

let ahead: { spec: WorkloadSpec; role: Role; data: Promise<HostData> } | undefined;

/** The same data as `generateData`. It stays valid until the next call, whose data is made meanwhile if named. */
export async function generateSharedData(spec: WorkloadSpec, next?: WorkloadSpec): Promise<HostData> {
  const ready = await ahead?.data.catch(() => undefined);
  const role = ahead?.role ?? 'input';
  const data = ready && isDeepStrictEqual(ahead?.spec, spec) ? ready : await generate(role, spec);
  const other = role === 'input' ? 'other input' : 'input';
  ahead = next && { spec: next, role: other, data: generate(other, next) };
  // The call that wants it meets the failure again.
  ahead?.data.catch(() => {});
  return data;
}
