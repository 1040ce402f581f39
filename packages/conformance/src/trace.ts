import type { Tuning } from '@vrdx/core';
import type { DeviceBuffer } from '@vrdx/core/internal';
import { readOutcome } from '@vrdx/core/internal';
import { expect, expectEqual } from './expect.js';
import { expectGridFits, type WatchedBackend } from './watch.js';

/** What ran in a finished sort. */
export interface Trace extends ReturnType<typeof readOutcome> {
  /** The kernel of each dispatch that had any workgroups, even idle ones. */
  readonly kernels: readonly string[];
  /** Whether the GPU supplied any grid. */
  readonly indirect: boolean;
}

/** Also checks that the tuning's ranking is what ran, and that the grids which the GPU chose were legal. */
export async function traceOf(
  backend: WatchedBackend,
  stateBuffer: DeviceBuffer | undefined,
  { ranking }: Tuning,
): Promise<Trace> {
  const { launches } = backend.take();
  const state = new Uint32Array((stateBuffer?.size ?? 0) / 4);
  if (stateBuffer) await backend.read(stateBuffer, state);

  const kernels: string[] = [];
  for (const { kernel, workgroups } of launches) {
    if (kernel.name === 'scatter') expectEqual(kernel.usesSubgroups, ranking === 'subgroup', 'usesSubgroups');
    expect(ranking === 'subgroup' || !kernel.usesSubgroups, `${kernel.name} uses subgroups`);
    const grid = 'buffer' in workgroups ? state.slice(workgroups.offset / 4).slice(0, 3) : workgroups;
    expectGridFits(grid, backend.info.limits);
    if (!grid.includes(0)) kernels.push(kernel.name);
  }
  const indirect = launches.some(({ workgroups }) => 'buffer' in workgroups);
  return { kernels, indirect, ...readOutcome(state) };
}
