import { createSorterOn } from '@vrdx/core/internal';
import { backendNamed } from '../devices.js';
import type { Result } from '../result.js';
import { depthSorters, runDepths } from './depths.js';
import { runFrame, splatSorter } from './frame.js';
import { runStartUp } from './start-up.js';
import type { RendererSpec } from './workloads.js';

/** Compiles and checks the sorters of many jobs at once. A failure shows when its job runs. */
export async function prepareRenderer(specs: readonly RendererSpec[]): Promise<void> {
  const sorters = [
    ...specs.filter(({ task }) => task === 'frame').map(splatSorter),
    ...specs.filter(({ task }) => task === 'depths').flatMap(depthSorters),
  ];
  await Promise.allSettled(
    (['vulkan', 'webgpu'] as const).flatMap((device) =>
      sorters.map(async (options) =>
        (await createSorterOn(await backendNamed(device), { ...options, scratch: 'caller' })).destroy(),
      ),
    ),
  );
}

export function runRenderer(spec: RendererSpec): Promise<Result[]> {
  return { frame: runFrame, depths: runDepths, 'start-up': runStartUp }[spec.task](spec);
}
