import type { Backend } from '@vrdx/core';
import {
  type BufferRange,
  type DeviceBuffer,
  defaultTuning,
  dispatchesOf,
  NEVER,
  planSort,
  type Workgroups,
} from '@vrdx/core/internal';
import { recordBetween } from './timestamps.js';
import { measure, unchangedInput } from './timing.js';
import type { Subject } from './workload.js';

/** Larger than a GPU's caches. A software driver gets less, to stay quick. */
const HARDWARE_BYTES = 2 ** 27;
const SOFTWARE_BYTES = 2 ** 24;
const COPIES = 4;

type Copy = (encoder: unknown, from: BufferRange, to: BufferRange) => void;
export type Allocate = (size: number, role?: 'state') => Promise<BufferRange>;

/** The kernel that brings keys home after a sort of one pass. */
async function kernelCopy(backend: Backend, size: number, allocate: Allocate): Promise<Copy> {
  const { limits } = backend.info;
  const maxCount = Math.floor(size / 8);
  const request = { keyType: 'u64', maxCount, values: 'none', order: 'ascending', bits: [0, 8] } as const;
  const tuning = { ...defaultTuning(request, limits), singleUpTo: 0, skipFrom: NEVER };
  const plan = planSort(request, tuning, limits);
  const [{ kernel, parameters, workgroups }] = dispatchesOf(plan, { count: maxCount }).slice(-1);
  const pipeline = await backend.compile(plan.kernels[kernel]);
  const state = await allocate(plan.stateSize, 'state');
  return (encoder, from, to) =>
    backend.record(encoder, [
      { pipeline, parameters, bindings: [state, from, to], workgroups: workgroups as Workgroups },
    ]);
}

/** The buffers that `work` allocates last as long as it does. */
export async function withBuffers<T>(backend: Backend, work: (allocate: Allocate) => Promise<T>): Promise<T> {
  const owned: DeviceBuffer[] = [];
  try {
    return await work(async (size, role) => {
      const buffer = await backend.createBuffer(size, role);
      owned.push(buffer);
      return { buffer, offset: 0, size };
    });
  } finally {
    for (const buffer of owned) buffer.destroy();
  }
}

/** Copies between two buffers, by the API and by a kernel: either can be several times as fast as the other. */
export async function copySubjects(
  backend: Backend,
  size: number,
  copies: number,
  allocate: Allocate,
): Promise<Subject[]> {
  const pair = [await allocate(size), await allocate(size)];
  const ways: Copy[] = [(...args) => backend.copy(...args), await kernelCopy(backend, size, allocate)];
  return ways.map((copy) => ({
    encode: (encoder, { timestampWrites }) =>
      recordBetween(backend, encoder, timestampWrites, () => {
        for (let i = 0; i < copies; i++) copy(encoder, pair[i % 2], pair[1 - (i % 2)]);
      }),
  }));
}

/** Bytes read plus bytes written per second, in the faster way of copying. */
export function copyBandwidth(backend: Backend): Promise<number> {
  const { hardware, limits } = backend.info;
  const size = Math.min(hardware ? HARDWARE_BYTES : SOFTWARE_BYTES, limits.bufferSize, limits.bindingSize);
  return withBuffers(backend, async (allocate) => {
    const input = unchangedInput(backend, { count: 0 });
    const timings = await measure(input, await copySubjects(backend, size, COPIES, allocate));
    return (2 * COPIES * size) / (Math.min(...timings.map(({ median }) => median)) / 1000);
  });
}
