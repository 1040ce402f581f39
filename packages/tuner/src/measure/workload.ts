import type { Backend, EncodeOptions, Sorter } from '@vrdx/core';
import { type DeviceBuffer, PROFILE_VERSION } from '@vrdx/core/internal';
import { arraysOf, generateData, type HostData, type SortSpec, type WorkloadSpec } from './data.js';

export type { WorkloadSpec };

/** As a sorter's `profile`, it gives the default tuning on any device. */
export const NO_PROFILE = { version: PROFILE_VERSION, workloads: [] };

/** Something that records a sort of the workload. */
export type Subject = Pick<Sorter, 'encode'>;

/** An input on the GPU, on which any number of subjects can be verified and timed. */
export interface Workload {
  readonly backend: Backend;
  readonly spec: SortSpec;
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

/** Pass data in place of a spec to share one input between several devices. */
export async function loadWorkload(backend: Backend, source: WorkloadSpec | HostData): Promise<Workload> {
  const data = 'input' in source ? source : generateData(source);
  const { spec } = data;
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
    for (const array of arraysOf(data.input)) {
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
    target: { keys: columns[0].work, values: columns[1]?.work, count: spec.count },
    restore(encoder) {
      for (const { input, work, size } of columns) {
        backend.copy(encoder, { buffer: input, offset: 0, size }, { buffer: work, offset: 0 });
      }
    },
    check: () =>
      data.check((into) =>
        Promise.all(arraysOf(into).map((array, i) => backend.read(columns[i].work, array))),
      ),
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
