import { measureJaxTopK } from '@vrdx/peers';
import { operationData, topKSpec } from '@vrdx/tuner/measure';
import { backendOf } from '@vrdx/webgpu/backend';
import { openDevice } from '@vrdx/webgpu/node';
import { expect, onTestFinished, test } from 'vitest';

test("jax-js's top-k is timed on our device, and its output is checked", async () => {
  const device = await openDevice();
  onTestFinished(() => device.destroy());
  const { inputs, expected } = operationData(topKSpec(900, 5, 300));
  const time = (right) => measureJaxTopK(backendOf(device), inputs.keys, 300, right);
  expect((await time(expected.outputKeys)).timer).toBe('timestamps');
  await expect(time(expected.outputKeys.with(7, 0))).rejects.toThrow('Wrong output at 7.');
});
