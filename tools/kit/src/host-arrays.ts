import { sortOn } from '@vrdx/core/internal';
import { sort as cpuSort } from '@vrdx/cpu';
import { type HostSort, measureOnHost, timeOf, type WorkloadSpec } from '@vrdx/tuner/measure';
import { generateSharedData } from './data.js';
import { backendNamed, type DeviceName } from './devices.js';
import { attempt, type Result } from './result.js';

/** Times sorts of an ordinary typed array of keys by the wall clock, transfers included. */
export async function runHostArrays(spec: WorkloadSpec): Promise<Result[]> {
  const data = await generateSharedData(spec);
  const onGpu =
    (device: DeviceName): HostSort =>
    async (keys) =>
      sortOn(await backendNamed(device), keys);
  const subjects: [Result['device'], string, HostSort, number][] = [
    ['vulkan', 'shipped', onGpu('vulkan'), 9],
    ['webgpu', 'shipped', onGpu('webgpu'), 9],
    ['cpu', '@vrdx/cpu', (keys) => cpuSort(keys), 3],
    ['cpu', 'TypedArray.sort', (keys) => keys.sort(), 1],
  ];
  const results: Result[] = [];
  for (const [device, subject, sort, minIterations] of subjects) {
    const time = async (): Promise<Result[]> => [
      { device, subject, ...timeOf(await measureOnHost(data, sort, { minIterations })) },
    ];
    results.push(...(await attempt(device, subject, time)));
  }
  return results;
}
