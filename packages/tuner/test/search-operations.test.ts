import { createSorterOn } from '@vrdx/core/internal';
import { autotuneOperation } from '@vrdx/tuner';
import { backendOf } from '@vrdx/webgpu/backend';
import { openDevice } from '@vrdx/webgpu/node';
import { afterAll, expect, test } from 'vitest';
import { summarize } from '../dist/measure/timing.js';
import { operationSpaceOf, variantsOf } from '../dist/search/operation-space.js';
import { descend, guarded } from '../dist/search/operations.js';

const CONTROL = { size: 2, division: 1 };
const CHOICES = { size: { search: [1, 2, 4, 8] }, division: { search: [1, 3, 5] } };
const timed = (ms) => async (tunings) =>
  tunings.map((tuning) => summarize(Array(9).fill(ms(tuning)), 'timestamps'));

test('the search finds the fastest tuning that the device runs', async () => {
  const compare = timed(({ size, division }) => 8 / size + Math.abs(division - 3));
  expect(await descend(CONTROL, CHOICES, ({ size }) => size < 8, compare)).toMatchObject({
    tuning: { size: 4, division: 3 },
    timing: { median: 2 },
    control: { median: 6 },
  });
});

test('the default stays where a gain is within the noise, or does not repeat', async () => {
  let luck = 1;
  for (const ms of [({ size }) => 1 - size / 1000, ({ size }) => (size === 8 && luck-- > 0 ? 0.5 : 1)]) {
    expect((await descend(CONTROL, CHOICES, () => true, timed(ms))).tuning).toBe(CONTROL);
  }
});

test('the tuning in use competes, even where there is no time for another', async () => {
  const compare = timed(({ size }) => 8 / size);
  const best = async (known) => (await descend(CONTROL, CHOICES, () => false, compare, known)).tuning.size;
  expect([await best({ ...CONTROL, size: 8 }), await best({ ...CONTROL, size: 1 })]).toEqual([8, 2]);
});

test('a winner that is slower on another workload of its entry is out', async () => {
  const [faster, level, slower] = [-1, 0, 1].map((power) => timed(({ size }) => size ** power));
  const found = await descend(CONTROL, CHOICES, () => true, faster);
  expect((await guarded(CONTROL, found, [faster, level])).tuning.size).toBe(8);
  expect(await guarded(CONTROL, found, [level, slower])).toMatchObject({
    tuning: CONTROL,
    timing: found.control,
  });
});

const device = await openDevice();
afterAll(() => device.destroy());
// Small workgroups leave few candidates to compile.
const backend = backendOf(device, { limits: { workgroupSize: 32, bindingSize: 2 ** 20 } });

test("a candidate that writes nothing is not saved by an earlier one's output", async () => {
  const dropsSome = {
    ...backend,
    // The self-check has other counts.
    record: (encoder, launches, timestamps) =>
      backend.record(
        encoder,
        launches.filter(({ parameters, workgroups }) => parameters[0] !== 5000 || workgroups[0] < 100),
        timestamps,
      ),
  };
  await expect(autotuneOperation(dropsSome, { operation: 'gather', sizes: [5000] })).rejects.toMatchObject({
    code: 'DRIVER_FAULT',
    message: expect.stringContaining('Wrong output'),
  });
});

test('an entry of a sort holds only what changes its plan, and does not follow the count', () => {
  const limits = {
    ...backendOf(device).info.limits,
    workgroupMemory: 49_152,
    subgroups: { min: 32, max: 32 },
  };
  const tuned = (name) => Object.keys(operationSpaceOf(variantsOf(name, 2 ** 22)[0], limits).choices);
  expect(tuned('narrow')).toEqual(['ranking', 'workgroupSize', 'partitionDivision', 'writes']);
  expect(tuned('rows')).toContain('workgroupSize');
  expect(tuned('segments')).not.toContain('skipFrom');
});

test('a search ends with its budget, and its entry serves only its own kind of sorter', async () => {
  const { profile, warnings } = await autotuneOperation(backend, {
    ...{ operation: 'narrow', sizes: [1001] },
    budgetSeconds: 1e-9,
  });
  expect(profile.operations).toMatchObject([
    { operation: 'narrow', variant: 'pairs', evidence: { count: 1001 } },
  ]);
  expect(warnings).toEqual([
    expect.stringMatching(/untried/),
    expect.stringMatching(/before 1,001 f16 keys/),
  ]);

  const [entry] = profile.operations;
  const asSort = {
    ...profile,
    operations: [],
    workloads: [{ ...entry, operation: undefined, keyBits: 32, values: true }],
  };
  const source = async (keyType, values, profile) => {
    const sorter = await createSorterOn(backend, { keyType, values, maxCount: 1001, profile });
    sorter.destroy();
    return sorter.tuningSource;
  };
  expect(await source('f16', 'u32', profile)).toBe('profile');
  expect(await source('f16', 'none', profile)).toBe('default');
  expect(await source('f16', 'u32', asSort)).toBe('default');
});

test.each([
  [{ operation: 'sort' }, 'INVALID_OPTION'],
  [{ operation: 'scan', keyBits: 32 }, 'INVALID_OPTION'],
  [{ operation: 'scan', budgetSeconds: 0 }, 'INVALID_OPTION'],
  [{ operation: 'scan', sizes: [] }, 'INVALID_OPTION'],
  [{ operation: 'gather', sizes: [2 ** 17] }, 'COUNT_TOO_LARGE'],
])('%j is refused', async (options, code) => {
  await expect(autotuneOperation(backend, options)).rejects.toMatchObject({ code });
});
