import { autotune } from '@vrdx/tuner';
import { createSorter, sort } from '@vrdx/webgpu';
import { backendOf } from '@vrdx/webgpu/backend';
import { openDevice } from '@vrdx/webgpu/node';
import { afterAll, expect, test } from 'vitest';

const device = await openDevice();
afterAll(() => device.destroy());

// Small limits leave few shapes, and each shape takes a software driver long to compile.
const small = () => backendOf(device, { limits: { workgroupSize: 64, subgroups: undefined } });
const ONE = { quick: true, sizes: [5000], keyBits: 32, values: false, budgetSeconds: 120 } as const;

test('with no timestamps, and kernels that fail, it still makes a profile that sorts', async () => {
  const real = small();
  const { profile, dropped, warnings, searches } = await autotune(
    {
      ...real,
      info: { ...real.info, timestamps: false },
      async compile(kernel) {
        const { DIVISION } = kernel.name === 'scatter' ? kernel.constants : { DIVISION: 0 };
        if (DIVISION === 14) throw new Error('no registers');
        // A scatter for another tile than the count's.
        return real.compile(
          DIVISION === 10 ? { ...kernel, constants: { ...kernel.constants, DIVISION: 9 } } : kernel,
        );
      },
    },
    ONE,
  );
  const reasonFor = (division: number) =>
    dropped.find(({ tuning }) => tuning.partitionDivision === division)?.reason;
  expect(reasonFor(14)).toBe('it does not compile: no registers');
  expect(reasonFor(10)).toMatch(/^it sorts wrongly/);
  expect(searches[0].samples.map(({ partitionDivision }) => partitionDivision)).not.toContain(10);
  expect(warnings.join()).toMatch(/wall clock/);
  expect(profile.workloads).toMatchObject([{ evidence: { count: 5000, timer: 'wall-clock' } }]);

  const sorter = await createSorter(device, { keyType: 'u32', maxCount: 5000, profile });
  expect([sorter.tuningSource, sorter.tuning]).toEqual(['profile', profile.workloads[0].tuning]);
  sorter.destroy();
  const keys = Uint32Array.from({ length: 5000 }, (_, i) => Math.imul(i, 0x9e3779b1));
  const expected = keys.toSorted();
  await sort(device, keys, { profile });
  expect(keys).toEqual(expected);
});

test('a device in place of its backend, or a misspelt option, is refused', async () => {
  await expect(autotune(device)).rejects.toThrow(/backendOf\(device\)/);
  await expect(autotune(small(), { budget: 5 })).rejects.toThrow(/no option 'budget'/);
});
