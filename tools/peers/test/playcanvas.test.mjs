import { createPlayCanvasSort } from '@vrdx/peers';
import { loadWorkload, measure } from '@vrdx/tuner/measure';
import { backendOf } from '@vrdx/webgpu/backend';
import { expect, onTestFinished, test } from 'vitest';
import { driverEnv } from '../../setup/drivers.mjs';

// With narrower subgroups, OneSweep needs more workgroup memory than lavapipe has.
Object.assign(process.env, driverEnv('lavapipe-16'));
const { openDevice } = await import('@vrdx/webgpu/node');

test.each(['onesweep', 'portable'])(
  "PlayCanvas's %s sort is right, also when repeated in one submit",
  async (kind) => {
    const device = await openDevice({ defaults: kind === 'portable' });
    onTestFinished(() => device.destroy());
    const spec = { keyType: 'u32', count: 10_000, distribution: 'few-distinct', values: 'u32' };
    const workload = await loadWorkload(backendOf(device), spec);
    const sort = await createPlayCanvasSort(workload, kind);
    expect(await workload.verify(sort)).toBeUndefined();
    const [timing] = await measure(workload, [sort], { minIterations: 2, maxIterations: 2 });
    expect(timing.timer).toBe('timestamps');
    expect(await workload.check()).toBeUndefined();
    sort.destroy();
  },
);
