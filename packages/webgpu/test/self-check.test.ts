import { argsort, createSorter, sort } from '@vrdx/webgpu';
import { expect, test, vi } from 'vitest';
import { altered, randomKeys, refusal, SMALL, stableOrder, testDevice } from './helpers.ts';
import { runScript } from './script.ts';

const input = randomKeys(2000).map((key) => key & 0x0f0f0f0f);
const tuning = { ...SMALL, workgroupSize: 128 };

/** A driver that miscompiles: it is given other source than vrdx wrote. */
const miscompiling = (device: GPUDevice, change: (code: string) => string) =>
  altered(device, { createShaderModule: ({ code }) => device.createShaderModule({ code: change(code) }) });

async function expectSorts(device: GPUDevice, ranking: string) {
  const sorter = await createSorter(device, {
    keyType: 'u32',
    maxCount: input.length,
    values: 'indices',
    tuning,
  });
  expect(sorter.tuning.ranking).toBe(ranking);
  expect(await argsort(device, input, { tuning })).toEqual(stableOrder(input));
}

test.for([
  ['swiftshader', 4, 'subgroup'],
  ['lavapipe-16', 16, 'subgroup'],
  ['lavapipe-lying', 32, 'barrier'],
])('%s reports %i lanes, gets the %s ranking, and sorts correctly', async ([driver, lanes, ranking]) => {
  const { stdout } = await runScript(
    `const device = await openDevice();
    const keys = Uint32Array.of(${input});
    const { tuning } = await createSorter(device, { keyType: 'u32', maxCount: 2000, values: 'indices', tuning: ${JSON.stringify(SMALL)} });
    const order = [...(await argsort(device, keys, { tuning }))];
    console.log(JSON.stringify({ lanes: device.adapterInfo.subgroupMaxSize, ranking: tuning.ranking, order }));`,
    { driver },
  );
  expect(JSON.parse(stdout)).toEqual({ lanes, ranking, order: [...stableOrder(input)] });
});

test.for([
  ['0', { subgroupMinSize: 0, subgroupMaxSize: 0 }, 'barrier'],
  ['nothing', undefined, 'barrier'],
  ['a range', { subgroupMinSize: 8, subgroupMaxSize: 64 }, 'subgroup'],
  ['more lanes than it has', { subgroupMinSize: 32, subgroupMaxSize: 32 }, 'barrier'],
])('an adapter that reports %s still sorts correctly', async ([, adapterInfo, ranking]) => {
  await expectSorts(altered(await testDevice(), { adapterInfo }), ranking);
});

test.for([
  ['gives wrong ballots', (code) => code.replaceAll('subgroupBallot(', 'vec4u(1) & subgroupBallot(')],
  ['rejects subgroup kernels', (code) => code.replace('enable subgroups;', '')],
])('a driver that %s gets the barrier ranking, and cannot be asked for the other', async ([, change]) => {
  const device = miscompiling(await testDevice(), change);
  await expectSorts(device, 'barrier');
  await expect(sort(device, input.slice(), { tuning: { ranking: 'subgroup' } })).rejects.toEqual(
    refusal('INVALID_TUNING', /self-check/),
  );
});

test('a driver that sorts wrongly with either ranking is refused', async () => {
  const device = miscompiling(await testDevice(), (code) => code.replaceAll('atomicAdd', 'atomicMax'));
  const keys = input.slice();
  await expect(sort(device, keys)).rejects.toEqual(refusal('DRIVER_FAULT', /misplaced/));
  await expect(createSorter(device, { keyType: 'f32', maxCount: 9 })).rejects.toEqual(
    refusal('DRIVER_FAULT'),
  );
  expect(keys).toEqual(input);
});

test('the check runs once for a device, with two kernels, and later sorts reuse their pipelines', async () => {
  const real = await testDevice();
  const compile = vi.fn((descriptor) => real.createComputePipelineAsync(descriptor));
  const createCommandEncoder = vi.fn(() => real.createCommandEncoder());
  const device = altered(real, { createComputePipelineAsync: compile, createCommandEncoder });
  await Promise.all([sort(device, new Uint32Array()), sort(device, new Float64Array())]);
  expect(compile).toHaveBeenCalledTimes(2);
  createCommandEncoder.mockClear();
  await sort(device, new Int32Array());
  expect(createCommandEncoder).not.toHaveBeenCalled();

  await sort(device, randomKeys(1000), { tuning });
  compile.mockClear();
  await sort(device, randomKeys(5000), { tuning, order: 'descending' });
  expect(compile).not.toHaveBeenCalled();
});
