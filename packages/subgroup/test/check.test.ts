// Breaks the library on its way to the driver, to show that the probes of `vrdx doctor` can fail.
import { expect, onTestFinished, test } from 'vitest';
import { backendOf } from '../../webgpu/dist/backend.js';
import { openDevice } from '../../webgpu/dist/node.js';
import { checkSubgroups } from '../dist/check/index.js';
import { PROBES } from '../dist/check/probes.js';

/** The outcomes of the named functions, where the shader's text is changed. */
async function outcomesWith(from: string, to: string, names: string[], emulated?: number) {
  const device = await openDevice();
  onTestFinished(() => device.destroy());
  const create = device.createShaderModule.bind(device);
  device.createShaderModule = ({ code }) => create({ code: code.replaceAll(from, to) });
  const cases = PROBES.flatMap((probe) => probe.cases).filter(({ name }) => names.includes(name));
  const form = { workgroupSize: 256, emulated };
  return checkSubgroups(backendOf(device), form, [{ name: 'broken', cases }])[0];
}

test.each([
  ['a lost high word', 'value.y, lane', '0u, lane', 'sg_shuffle_u64', 'sg_shuffle_u32'],
  ['a lost top bit', '& 65535u) << 0u', '& 32767u) << 0u', 'sg_shuffle_i16', 'sg_shuffle_i8'],
  [
    'a NaN made canonical',
    'f32>(word0)',
    'f32>(select(word0, 0x7fc00000u, word0 << 1u > 0xff000000u))',
    'sg_shuffle_f32',
    'sg_shuffle_i32',
  ],
  [
    'a finite identity',
    '0x7f800000u',
    '0x7f7fffffu',
    'sg_exclusive_scan_min_f32',
    'sg_exclusive_scan_max_f32',
  ],
  ['a mask of 96 lanes', 'ones.z + ones.w', 'ones.z', 'sg_ballot', 'sg_shuffle_u32', 128],
])('%s fails its function and no other', async (_, from, to, broken, whole, emulated = undefined) => {
  const outcomes = await outcomesWith(from, to, [broken, whole], emulated);
  expect(Object.fromEntries(outcomes.map(({ name, status }) => [name, status]))).toEqual({
    [broken]: 'failed',
    [whole]: 'passed',
  });
  expect(outcomes.find(({ name }) => name === broken).detail).toMatch(/^lane \d+ of \d+ got 0x.*, not 0x/);
});

test('a shader that does not compile fails with the reason', async () => {
  expect(await outcomesWith('subgroupAll(', 'missing(', ['sg_all'])).toMatchObject([
    { status: 'failed', detail: expect.stringMatching(/did not run.*missing/s) },
  ]);
});
