import type { Backend } from '@vrdx/core';
import { createSorterOn, type DeviceBuffer } from '@vrdx/core/internal';
import { CHANGED_ITEMS, measure, orderProblem, timeOf, type WorkloadSpec } from '@vrdx/tuner/measure';
import { onAllCores, sharedItems } from './data.js';
import { backendNamed, type DeviceName } from './devices.js';
import type { Result } from './result.js';

const PIECES = 32;

/** The places of the pieces in which a workload passes through the host, and room for each. */
function* pieces(spec: WorkloadSpec): Generator<[first: number, keys: Int32Array]> {
  const length = Math.ceil(spec.count / PIECES);
  for (let first = 0; first < spec.count; first += length) {
    yield [first, sharedItems('input', { ...spec, count: Math.min(length, spec.count - first) }).keys];
  }
}

async function upload(backend: Backend, spec: WorkloadSpec, buffer: DeviceBuffer): Promise<number> {
  let expected = 0;
  for (const [first, keys] of pieces(spec)) {
    expected = (expected + (await onAllCores('generate', spec, { keys }, first)).sum) | 0;
    await backend.write(buffer, keys, 4 * first);
  }
  return expected;
}

/** Says what is wrong with the 32-bit keys in `buffer`, given the fingerprint of the input. */
export async function checkInPieces(
  backend: Pick<Backend, 'read'>,
  spec: WorkloadSpec,
  buffer: DeviceBuffer,
  expected: number,
): Promise<string | undefined> {
  let total = 0;
  let last: number | undefined;
  for (const [first, keys] of pieces(spec)) {
    await backend.read(buffer, keys, 4 * first);
    const { sum, problem } = await onAllCores('inspect', spec, { keys }, first);
    const seam = Int32Array.of(last ?? keys[0], keys[0]);
    const found = orderProblem(spec.keyType, { keys: seam }, first - 1) ?? problem;
    if (found) return found;
    total = (total + sum) | 0;
    last = keys.at(-1);
  }
  return total === expected ? undefined : CHANGED_ITEMS;
}

/** Times and verifies more 32-bit keys than the host should hold at once. */
export async function runHuge(device: DeviceName, spec: WorkloadSpec): Promise<Result> {
  const backend = await backendNamed(device);
  const { keyType, count } = spec;
  const size = 4 * count;
  const owned: { destroy(): void }[] = [];
  const own = <T extends { destroy(): void }>(thing: T): T => {
    owned.push(thing);
    return thing;
  };
  try {
    const sorter = own(await createSorterOn(backend, { keyType, maxCount: count }));
    const input = own(await backend.createBuffer(size));
    const keys = own(await backend.createBuffer(size));
    const expected = await upload(backend, spec, input);
    const restore = (encoder: unknown): void =>
      backend.copy(encoder, { buffer: input, offset: 0, size }, { buffer: keys, offset: 0 });
    const [timing] = await measure({ backend, target: { keys, count }, restore }, [sorter]);
    const problem = await checkInPieces(backend, spec, keys, expected);
    if (problem) throw new Error(`Wrong output: ${problem}.`);
    const { tuning, tuningSource, storageRequirements } = sorter;
    return {
      device,
      subject: 'shipped',
      ...timeOf(timing),
      tuning,
      tuningSource,
      scratchBytes: storageRequirements.size,
    };
  } finally {
    for (const thing of owned) thing.destroy();
  }
}
