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
import { type Input, measure } from './timing.js';
import type { Subject } from './workload.js';

/** Larger than a GPU's caches. A software driver gets less, to stay quick. */
const HARDWARE_BYTES = 2 ** 27;
const SOFTWARE_BYTES = 2 ** 24;
const COPIES = 4;

type Copy = (encoder: unknown, from: BufferRange, to: BufferRange) => void;
type Allocate = (size: number, role?: 'state') => Promise<BufferRange>;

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

/**
 * Bytes read plus bytes written per second, in copies between two of the device's buffers. A kernel and the API's
 * own copy are both timed, because either can be several times as fast as the other.
 */
export async function copyBandwidth(backend: Backend): Promise<number> {
  const { hardware, limits } = backend.info;
  const size = Math.min(hardware ? HARDWARE_BYTES : SOFTWARE_BYTES, limits.bufferSize, limits.bindingSize);
  const owned: DeviceBuffer[] = [];
  const allocate: Allocate = async (bytes, role) => {
    const buffer = await backend.createBuffer(bytes, role);
    owned.push(buffer);
    return { buffer, offset: 0, size: bytes };
  };
  try {
    const pair = [await allocate(size), await allocate(size)];
    const ways: Copy[] = [(...args) => backend.copy(...args), await kernelCopy(backend, size, allocate)];
    const subjects = ways.map(
      (copy): Subject => ({
        encode: (encoder, { timestampWrites }) =>
          recordBetween(backend, encoder, timestampWrites, () => {
            for (let i = 0; i < COPIES; i++) copy(encoder, pair[i % 2], pair[1 - (i % 2)]);
          }),
      }),
    );
    const input: Input = { backend, target: { keys: pair[0].buffer, count: 0 }, restore() {} };
    const timings = await measure(input, subjects);
    return (2 * COPIES * size) / (Math.min(...timings.map(({ median }) => median)) / 1000);
  } finally {
    for (const buffer of owned) buffer.destroy();
  }
}
