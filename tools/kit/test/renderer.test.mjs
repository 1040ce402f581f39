import { expect, onTestFinished, test } from 'vitest';
import { driverEnv } from '../../setup/drivers.mjs';
import { judgeOf } from '../dist/renderer/order.js';
import { RENDERER_WORKLOADS } from '../dist/renderer/workloads.js';
import { formatTables } from '../dist/tables.js';

// With narrower subgroups, PlayCanvas's OneSweep needs more workgroup memory than lavapipe has.
Object.assign(process.env, driverEnv('lavapipe-16'));

test('only the stable order of the visible splats passes', () => {
  const judge = judgeOf(Uint32Array.of(7, 3, 7, 1), 3, Uint32Array.of(1, 1, 1, 0));
  judge(Uint32Array.of(1, 0, 2));
  for (const order of [
    [1, 2, 0],
    [0, 1, 2],
    [3, 1, 0],
    [1, 0, 0],
    [1, 0, 9],
    [1, 0],
  ]) {
    expect(() => judge(Uint32Array.from(order))).toThrow(/Wrong output/);
  }
});

test('a frame is timed and verified on both backends, and beside PlayCanvas', async () => {
  const { closeDevices } = await import('../dist/devices.js');
  const { runRenderer } = await import('../dist/renderer/index.js');
  onTestFinished(closeDevices);
  const results = await runRenderer({ task: 'frame', count: 7000, bits: 16 });
  expect(results.map(({ device, subject, ms, error }) => error ?? `${device} ${subject} ${ms > 0}`)).toEqual([
    'vulkan default true',
    'webgpu default true',
    'webgpu playcanvas true',
  ]);
});

test('the figures set each time beside its own base', () => {
  const own = { default: 3, both: 1, keepKeys: 0.9, 'first sorter': 500, 'second sorter': 2, encode: 0.05 };
  const results = [
    { device: 'cuda', subject: 'cub', ms: 2 },
    { device: 'webgpu', subject: 'playcanvas', ms: 4 },
    ...Object.entries(own).map(([subject, ms]) => ({ device: 'webgpu', subject, ms })),
  ];
  const entries = RENDERER_WORKLOADS.map((workload) => ({ section: 'renderer', workload, results }));
  expect(formatTables({ date: '', devices: {}, entries }).split('\n')).toEqual(
    expect.arrayContaining([
      '| frame of 4,000,000 splats, 24-bit keys | 4.00 |  | 3.00 (0.75) |',
      '| top 16 bits of 2^22 depths | 2.00 |  |  | 1.00 (0.50) | 0.900 (0.90) |',
      '| WebGPU ÷ PlayCanvas: frame of 4,000,000 splats, 24-bit keys | 0.750 | ≤ 0.7 | **no** |',
      '| WebGPU ÷ CUB: top 24 bits of 2^24 depths | 0.500 | ≤ 1 | yes |',
      '| WebGPU, keepKeys ÷ both: top 32 bits of 2^22 depths | 0.900 | ≤ 1 | yes |',
      '| WebGPU, first sorter, in ms: start-up for 4,000,000 depths | 500.000 | ≤ 400 | **no** |',
      '| Vulkan, encode, in ms: start-up for 4,000,000 depths | failed | ≤ 0.1 | **no** |',
    ]),
  );
});
