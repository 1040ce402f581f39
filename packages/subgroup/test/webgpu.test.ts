import { expect, onTestFinished, test } from 'vitest';
import { openDevice } from '../../webgpu/dist/node.js';
import { subgroupSource } from '../dist/index.js';
import { subgroupSourceFor } from '../dist/webgpu.js';

const REQUEST = { operations: ['reduce', 'shuffle'], workgroupSize: 64 };
const wgsl = (options) => subgroupSource({ language: 'wgsl', ...REQUEST, ...options });

/** `change` stands in for a compiler's fault. */
async function testDevice(change = (code: string) => code) {
  const device = await openDevice();
  onTestFinished(() => device.destroy());
  const create = device.createShaderModule.bind(device);
  device.createShaderModule = ({ code }) => create({ code: change(code) });
  return device;
}

test.each([
  ['a sound driver gets native subgroups', {}, { maxSize: 8 }],
  ['a workgroup that its subgroups do not divide is emulated', { workgroupSize: 12 }, { emulatedSize: 4 }],
  ['a maxSize that is too small is noticed', { maxSize: 4 }, { emulatedSize: 32 }],
  ['emulatedSize forces emulation', { emulatedSize: 16 }, {}],
])('%s', async (_, options, form) => {
  const source = await subgroupSourceFor(await testDevice(), { ...REQUEST, ...options });
  expect(source).toBe(wgsl({ ...options, ...form }));
});

test.each([
  ['computes wrongly', 'subgroupMax('],
  ['does not compile', 'missing('],
])('a driver that %s one function gets emulation, if that function is asked for', async (_, wrong) => {
  const device = await testDevice((code) => code.replaceAll('subgroupAdd(', wrong));
  expect(await subgroupSourceFor(device, REQUEST)).toBe(wgsl({ emulatedSize: 32 }));
  const operations = ['shuffle'];
  expect(await subgroupSourceFor(device, { ...REQUEST, operations })).toBe(wgsl({ operations, maxSize: 8 }));
});

test('a driver that fails in both forms is refused', async () => {
  const device = await testDevice((code) =>
    code.replace('sg_init(sg);', 'sg_init(sg); if (true) { return; }'),
  );
  await expect(subgroupSourceFor(device, REQUEST)).rejects.toMatchObject({ code: 'DRIVER_FAULT' });
});

test('bad input and a dead device are not taken for a fault of the driver', async () => {
  const device = await openDevice({ defaults: true });
  const codeOf = (...args) => subgroupSourceFor(...args).catch(({ code }) => code);
  expect(await codeOf(Promise.resolve(device), REQUEST)).toBe('INVALID_ARGUMENT');
  for (const wrong of [{ language: 'glsl' }, { operations: ['sum'] }, { workgroupSize: 7 }, { size: 1 }]) {
    expect(await codeOf(device, { ...REQUEST, ...wrong })).toBe('INVALID_OPTION');
  }
  expect(await codeOf(device)).toBe('INVALID_OPTION');
  expect(await codeOf(device, { ...REQUEST, workgroupSize: 512 })).toBe('UNSUPPORTED');
  expect(await codeOf(device, { ...REQUEST, features: ['float16'] })).toBe('UNSUPPORTED');
  device.destroy();
  expect(await codeOf(device, REQUEST)).toBe('DEVICE_LOST');
});
