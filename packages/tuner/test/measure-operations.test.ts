import { operationData, timeOperation, variantsOf } from '@vrdx/tuner/measure';
import { backendOf } from '@vrdx/webgpu/backend';
import { openDevice } from '@vrdx/webgpu/node';
import { afterAll, expect, test } from 'vitest';

const device = await openDevice();
afterAll(() => device.destroy());

test('half of the flags are kept, and sparse keys leave long runs of ranges empty', () => {
  const { total } = operationData({ operation: 'compaction', count: 2 ** 16 }).expected;
  expect(total[0] / 2 ** 16).toBeCloseTo(0.5, 1);
  const [, dense, sparse] = variantsOf('ranges', 2 ** 16).map((spec) => operationData(spec).inputs.keys);
  expect([new Set(dense).size, new Set(sparse).size]).toEqual([2 ** 12, 2 ** 6]);
  expect(sparse).toEqual(sparse.toSorted());
});

test('an output that differs in its last word gets no time', async () => {
  const data = operationData({ operation: 'gather', count: 100, stride: 16, shuffled: true });
  expect((await timeOperation(backendOf(device), data)).ms).toBeGreaterThan(0);
  data.expected.output[399]++;
  await expect(timeOperation(backendOf(device), data)).rejects.toThrow(/word 399 of output is/);
});
