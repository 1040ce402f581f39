import { createSorterOn } from '@vrdx/core/internal';
import { loadWorkload, measure, recordBetween } from '@vrdx/tuner/measure';
import { backendOf } from '@vrdx/webgpu/backend';
import { openDevice } from '@vrdx/webgpu/node';
import { afterAll, expect, test } from 'vitest';

const device = await openDevice();
afterAll(() => device.destroy());

// Small workgroups compile quickly.
const real = backendOf(device, { limits: { workgroupSize: 32, subgroups: undefined } });
const workload = await loadWorkload(real, {
  keyType: 'u32',
  count: 2000,
  distribution: 'uniform',
  values: 'none',
});
const sorter = await createSorterOn(real, {
  ...{ keyType: 'u32', maxCount: 2000 },
  tuning: { singleUpTo: 0, finishDivision: 3 },
});
const ONCE = { budgetMs: 1, warmupMs: 0, minIterations: 1, maxIterations: 1 };

test('where empty passes write no timestamps, the clock gauge still reads, and stays small', async () => {
  const seen = { largest: 0, passes: 0, readings: [] as bigint[] };
  const backend = {
    ...real,
    info: { ...real.info, hardware: true },
    createBuffer(size, role) {
      seen.largest = Math.max(seen.largest, size);
      return real.createBuffer(size, role);
    },
    record(encoder, launches, timestamps) {
      // Fails at once, where the sorts would take a software driver minutes.
      expect(++seen.passes).toBeLessThan(200);
      real.record(encoder, launches, launches.length ? timestamps : undefined);
    },
    submit(encoder) {
      seen.passes = 0;
      return real.submit(encoder);
    },
    async readTimestamps(querySet) {
      const stamps = await real.readTimestamps(querySet);
      seen.readings.push(stamps[1] - stamps[0]);
      return stamps;
    },
  };
  for (let i = 0; i < 2; i++) await measure({ ...workload, backend }, [sorter], ONCE);
  expect(Math.min(...seen.readings.map(Number))).toBeGreaterThan(0);
  expect(seen.largest).toBeLessThan(4 * 2 ** 20);
});

test('there, what is timed between empty passes goes by the wall clock', async () => {
  const record = (encoder, launches, timestamps) =>
    real.record(encoder, launches, launches.length ? timestamps : undefined);
  const backend = { ...real, record };
  const between = {
    encode: (encoder, { timestampWrites, ...target }) =>
      recordBetween(backend, encoder, timestampWrites, () => sorter.encode(encoder, target)),
  };
  const [{ timer, median }] = await measure({ ...workload, backend }, [between], ONCE);
  expect([timer, median > 0]).toEqual(['wall-clock', true]);
});

test('where no timestamp is ever written, the gauge is given up at its smallest size', async () => {
  const sizes: number[] = [];
  let [readings, timing] = [0, false];
  const backend = {
    ...real,
    info: { ...real.info, hardware: true },
    createBuffer: (size, role) => sizes.push(size) && real.createBuffer(size, role),
    createQuerySet(count) {
      timing = true;
      return real.createQuerySet(count);
    },
    // The timed sorts are left out, to spare a software driver 200 of them.
    record: (encoder, launches) => timing || real.record(encoder, launches),
    async readTimestamps({ count }) {
      [readings, timing] = [readings + 1, false];
      return new BigUint64Array(count);
    },
  };
  await measure({ ...workload, backend }, [sorter], ONCE);
  expect(Math.max(...sizes)).toBeLessThan(4 * 2 ** 20);
  readings = 0;
  const [{ timer }] = await measure({ ...workload, backend }, [sorter], ONCE);
  expect([timer, readings]).toEqual(['wall-clock', 1]);
});
