// The life of a sorter with `quickStart`. The conformance suite checks its results on both backends.
import { setTimeout } from 'node:timers/promises';
import { createSorter } from '@vrdx/webgpu';
import { openDevice } from '@vrdx/webgpu/node';
import { expect, test, vi } from 'vitest';
import { altered, download, randomKeys, refusal, SMALL, stableOrder, testDevice, upload } from './helpers.ts';
import { runScript } from './script.ts';

const input = randomKeys(300);
/** Its final plan is the kernel `single`, and `setup`. */
const OPTIONS = {
  keyType: 'u32',
  maxCount: 300,
  values: 'indices',
  tuning: SMALL,
  quickStart: true,
} as const;
const PASSES = ['count', 'spine', 'scatter'];

/** A device that lists the kernels that it compiles, and may be given other source than vrdx wrote. */
function watched(real: GPUDevice, change = (_name: string, code: string) => code) {
  const compiled: string[] = [];
  const device = altered(real, {
    createShaderModule({ label, code }) {
      if (!label) return real.createShaderModule({ code });
      compiled.push(label.slice('vrdx '.length));
      return real.createShaderModule({ code: change(compiled.at(-1), code) });
    },
  });
  return { device, compiled };
}

/** Checks a sort, and gives its kernels. */
async function kernelsOfSort(
  device: GPUDevice,
  sorter,
  buffers = [input, input].map((w) => upload(device, w)),
) {
  const [keys, values] = buffers;
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  const setPipeline = vi.spyOn(pass, 'setPipeline');
  sorter.encode(pass, { keys, values, count: input.length });
  pass.end();
  device.queue.submit([encoder.finish()]);
  expect(await download(device, values)).toEqual(stableOrder(input));
  return [...new Set(setPipeline.mock.calls.map(([{ label }]) => label.slice('vrdx '.length)))];
}

test('it starts on four kernels, and a repeated call gets the final one with nothing asked', async () => {
  const { device, compiled } = watched(await testDevice());
  const sorter = await createSorter(device, { ...OPTIONS, keepKeys: true });
  expect(compiled).toEqual(expect.arrayContaining(['setup', ...PASSES]));
  expect(compiled).toHaveLength(4);
  const members = () => structuredClone([sorter.tuning, sorter.stages, sorter.storageRequirements]);
  const before = members();
  const buffers = [input, input].map((words) => upload(device, words));
  expect(await kernelsOfSort(device, sorter, buffers)).toEqual(PASSES);
  await expect.poll(() => kernelsOfSort(device, sorter, buffers), { timeout: 150_000 }).toEqual(['single']);
  expect(members()).toEqual(before);
  expect(sorter.tuning).toEqual((await createSorter(device, { ...OPTIONS, quickStart: false })).tuning);
});

test('options that the caller changes afterwards do not reach the final plan', async () => {
  const device = await testDevice();
  const options = { ...OPTIONS, tuning: { ...SMALL } };
  const sorter = await createSorter(device, options);
  Object.assign(options.tuning, { singleUpTo: 0 });
  await sorter.fullSpeed();
  expect(await kernelsOfSort(device, sorter)).toEqual(['single']);
});

test('a tuning that cannot run is refused at once', async () => {
  const creating = createSorter(await testDevice(), { ...OPTIONS, tuning: { workgroupSize: 100 } });
  await expect(creating).rejects.toEqual(refusal('INVALID_TUNING', /workgroupSize/));
});

test('with wrong subgroups, the final plan has the barrier ranking, unless the caller forbade it', async () => {
  const { device } = watched(await testDevice(), (_, code) =>
    code.replaceAll('subgroupBallot(', 'vec4u(1) & subgroupBallot('),
  );
  const sorter = await createSorter(device, OPTIONS);
  const stubborn = await createSorter(device, { ...OPTIONS, tuning: { ...SMALL, ranking: 'subgroup' } });
  await sorter.fullSpeed();
  expect(sorter.tuning.ranking).toBe('barrier');
  expect(await kernelsOfSort(device, sorter)).toEqual(['single']);
  await expect(stubborn.fullSpeed()).rejects.toEqual(refusal('INVALID_TUNING', /self-check/));
  expect(await kernelsOfSort(device, stubborn)).toEqual(PASSES);
});

test.for([
  ['miscompiles', (code) => code.replaceAll('atomicStore', 'atomicMin')],
  ['rejects', (code) => `${code}!`],
])(
  'where the driver %s the final kernel, the passes stay, and only fullSpeed says so',
  async ([, change]) => {
    const { device, compiled } = watched(await testDevice({ defaults: true }), (name, code) =>
      name === 'single' ? change(code) : code,
    );
    const sorter = await createSorter(device, OPTIONS);
    // The self-check of the ranking comes last, with a scatter of its own.
    await vi.waitUntil(() => compiled.filter((name) => name === 'scatter').length === 2, 150_000);
    await expect(sorter.fullSpeed()).rejects.toEqual(refusal('DRIVER_FAULT', /single/));
    expect(await kernelsOfSort(device, sorter)).toEqual(PASSES);
  },
);

test('a driver that sorts wrongly on the first kernels is refused', async () => {
  const { device } = watched(await testDevice(), (_, code) => code.replaceAll('atomicAdd', 'atomicMax'));
  await expect(createSorter(device, OPTIONS)).rejects.toEqual(refusal('DRIVER_FAULT', /misplaced/));
});

test('a destroyed sorter compiles no more', async () => {
  const { device, compiled } = watched(await testDevice());
  const sorter = await createSorter(device, OPTIONS);
  sorter.destroy();
  await expect(sorter.fullSpeed()).rejects.toEqual(refusal('DESTROYED'));
  await setTimeout(50);
  expect(compiled).toHaveLength(4);
});

test('a device that is lost while a kernel compiles fails fullSpeed, and nothing else', async () => {
  const { device, compiled } = watched(await openDevice());
  const sorter = await createSorter(device, OPTIONS);
  await vi.waitUntil(() => compiled.includes('single'), { interval: 1, timeout: 150_000 });
  device.destroy();
  await device.lost;
  await setTimeout(50);
  await expect(sorter.fullSpeed()).rejects.toEqual(refusal('DEVICE_LOST'));
});

test.for(['', 'process.exit();'])(
  'a script ends without waiting for all 11 later kernels: %j',
  async (ending) => {
    const { stdout } = await runScript(
      `const device = await openDevice();
    await createSorter(device, { keyType: 'f32', maxCount: 2 ** 20, values: 'indices', quickStart: true });
    let later = 0;
    await new Promise((resolve) => {
      device.createShaderModule = (module) => {
        resolve(later++);
        return GPUDevice.prototype.createShaderModule.call(device, module);
      };
      setTimeout(resolve, 100);
    });
    process.on('exit', () => console.log(later));
    ${ending}`,
    );
    expect(Number(stdout)).toBeGreaterThan(0);
    expect(Number(stdout)).toBeLessThan(8);
  },
);
