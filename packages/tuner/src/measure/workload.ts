import type { Backend, EncodeOptions, Sorter, ValueMode } from '@vrdx/core';
import type { DeviceBuffer } from '@vrdx/core/internal';
import { generateKeys, type KeySpec, wordsOf } from './distributions.js';
import { fingerprint, type Items, outputProblem, positions, sameItems } from './verify.js';

/** An ascending sort on all bits. */
export interface WorkloadSpec extends KeySpec {
  readonly values: ValueMode;
}

/** Something that records a sort of the workload. */
export type Subject = Pick<Sorter, 'encode'>;

/** An input on the GPU, on which any number of subjects can be verified and timed. */
export interface Workload {
  readonly backend: Backend;
  readonly spec: WorkloadSpec;
  /** What a subject's `encode` gets. */
  readonly target: EncodeOptions;
  /** Records copies that put the unsorted input back. */
  restore(encoder: unknown): void;
  /** Says what is wrong with the output of the last sort, if anything. */
  check(): Promise<string | undefined>;
  /** Sorts the input once and checks the output. */
  verify(subject: Subject): Promise<string | undefined>;
  destroy(): void;
}

/** One array of the workload: the unsorted copy, and the buffer that is sorted. */
interface Column {
  readonly input: DeviceBuffer;
  readonly work: DeviceBuffer;
  readonly size: number;
}

const arraysOf = ({ keys, values }: Items): Int32Array[] => (values ? [keys, values] : [keys]);

export async function loadWorkload(backend: Backend, spec: WorkloadSpec): Promise<Workload> {
  const { keyType, count } = spec;
  // The host arrays are used again to read output back.
  let items: Items = {
    keys: wordsOf(generateKeys(spec)),
    values: spec.values === 'none' ? undefined : positions(count),
  };
  const expected = fingerprint(keyType, items);
  // A sort that must generate indices finds none lying in the buffer.
  if (spec.values === 'indices') items.values?.fill(-1);
  let right: Items | undefined;

  const buffers: DeviceBuffer[] = [];
  const columns: Column[] = [];
  const destroy = (): void => {
    for (const buffer of buffers) buffer.destroy();
  };
  const allocate = async (size: number): Promise<DeviceBuffer> => {
    const buffer = await backend.createBuffer(size);
    buffers.push(buffer);
    return buffer;
  };
  try {
    for (const array of arraysOf(items)) {
      const size = array.byteLength;
      const input = await allocate(size);
      columns.push({ input, work: await allocate(size), size });
      await backend.write(input, array);
    }
  } catch (error) {
    destroy();
    throw error;
  }

  const workload: Workload = {
    backend,
    spec,
    target: { keys: columns[0].work, values: columns[1]?.work, count },
    restore(encoder) {
      for (const { input, work, size } of columns) {
        backend.copy(encoder, { buffer: input, offset: 0, size }, { buffer: work, offset: 0 });
      }
    },
    async check() {
      // A stable sort has one right output, and comparing with it is the cheapest check.
      if (items === right) {
        items = { keys: new Int32Array(right.keys.length), values: right.values && new Int32Array(count) };
      }
      await Promise.all(arraysOf(items).map((array, i) => backend.read(columns[i].work, array)));
      if (right && sameItems(items, right)) return;
      const problem = outputProblem(keyType, items, expected);
      if (!problem) right = items;
      return problem;
    },
    async verify(subject) {
      const encoder = backend.createEncoder();
      workload.restore(encoder);
      subject.encode(encoder, workload.target);
      await backend.submit(encoder);
      return workload.check();
    },
    destroy,
  };
  return workload;
}
