import { createSorterOn, sortOn } from '@vrdx/core/internal';
import { argsort, createSorter, sort } from '@vrdx/webgpu';
import { backendOf } from '@vrdx/webgpu/backend';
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

test.for([
  ['single', 3, {}],
  ['scatter', 2000, { singleUpTo: 0 }],
  ['spine', 2000, { singleUpTo: 0, spinelessUpTo: 0 }],
  ['choose', 2000, { singleUpTo: 0, skipFrom: 0 }],
])('a driver that drops the dispatches of %s is refused, and the keys stay', async ([name, count, path]) => {
  const real = backendOf(await testDevice(), { limits: { subgroups: undefined } });
  const dropped = new Set();
  const backend = {
    ...real,
    async compile(kernel) {
      const pipeline = await real.compile(kernel);
      if (kernel.name === name && !kernel.constants.ON_TRIAL) dropped.add(pipeline);
      return pipeline;
    },
    record: (encoder, launches) =>
      real.record(
        encoder,
        launches.filter(({ pipeline }) => !dropped.has(pipeline)),
      ),
  };
  const keys = input.slice(0, count);
  const options = { tuning: { ...SMALL, ...path } };
  await expect(sortOn(backend, keys, options)).rejects.toEqual(refusal('DRIVER_FAULT', RegExp(name)));
  await expect(createSorterOn(backend, { keyType: 'u32', maxCount: count, ...options })).rejects.toEqual(
    refusal('DRIVER_FAULT', RegExp(name)),
  );
  expect(keys).toEqual(input.slice(0, count));
});

test('the check of a small sort compiles nothing but its one kernel', async () => {
  const real = await testDevice();
  const compile = vi.fn((descriptor) => real.createComputePipelineAsync(descriptor));
  const device = altered(real, { createComputePipelineAsync: compile });
  await sort(device, new Uint32Array());
  compile.mockClear();
  await sort(device, Uint32Array.of(3, 1, 2), { tuning: { ...SMALL, singleUpTo: 3 } });
  expect(compile.mock.calls.map(([{ label }]) => label)).toEqual(['vrdx single']);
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

test("a first sorter's kernels compile beside those that try the ranking, and run only after them", async () => {
  const real = backendOf(await testDevice(), {});
  const names = new Map<unknown, string>();
  const asked: string[] = [];
  const submits: { asked: string[]; run: unknown[] }[] = [];
  const backend: typeof real = {
    ...real,
    async compile(kernel) {
      const name = kernel.constants.ON_TRIAL ? 'on trial' : kernel.name;
      asked.push(name);
      const pipeline = await real.compile(kernel);
      names.set(pipeline, name);
      return pipeline;
    },
    record(encoder, launches) {
      submits.push({ asked: [...asked], run: launches.map(({ pipeline }) => names.get(pipeline)) });
      real.record(encoder, launches);
    },
  };
  await createSorterOn(backend, { keyType: 'u32', maxCount: 3, tuning: { ...SMALL, singleUpTo: 3 } });
  expect(submits[0].asked).toContain('single');
  expect(submits.map(({ run }) => run.at(-1))).toEqual(['on trial', 'single']);
});
