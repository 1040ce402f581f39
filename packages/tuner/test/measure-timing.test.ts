import { createSorterOn } from '@vrdx/core/internal';
import { loadWorkload, measure, measureStages } from '@vrdx/tuner/measure';
import { backendOf } from '@vrdx/webgpu/backend';
import { openDevice } from '@vrdx/webgpu/node';
import { afterAll, expect, test, vi } from 'vitest';

const device = await openDevice();
afterAll(() => device.destroy());

// Small workgroups compile quickly.
const backend = backendOf(device, { limits: { workgroupSize: 32, subgroups: undefined } });
const spec = { keyType: 'u32', count: 2000, distribution: 'few-distinct', values: 'indices' } as const;
const workload = await loadWorkload(backend, spec);
const sorter = await createSorterOn(backend, {
  ...{ keyType: 'u32', maxCount: spec.count, values: 'indices' },
  tuning: { singleUpTo: 0, finishDivision: 3 },
});

test('verifying finds work that was dropped or cut short, also after a right sort', async () => {
  expect(await workload.verify(sorter)).toBeUndefined();
  expect(await workload.verify({ encode() {} })).toBeDefined();
  const short = { encode: (encoder, target) => sorter.encode(encoder, { ...target, count: spec.count - 1 }) };
  expect(await workload.verify(short)).toBeDefined();
});

test('subjects take turns in one submit, after a warm-up, each on restored input', async () => {
  const submits = [''];
  const log = (event) => submits.push(submits.pop() + event);
  const subject = (name) => ({
    encode(encoder, target) {
      log(target.timestampWrites ? name.toUpperCase() : name);
      sorter.encode(encoder, target);
    },
  });
  const input = {
    target: workload.target,
    backend: { ...backend, submit: (encoder) => submits.push('') && backend.submit(encoder) },
    restore: (encoder) => log('r') && workload.restore(encoder),
  };
  const options = { warmupMs: 0.001, minIterations: 3, maxIterations: 3 };
  const timings = await measure(input, [subject('a'), subject('b')], options);
  expect(submits.at(-2)).toBe('rarbrArBrArBrArB');
  expect(timings).toMatchObject(Array(2).fill({ timer: 'timestamps', samples: { length: 3 } }));
  expect(await workload.check()).toBeUndefined();
});

test.each([
  ['fine timestamps give each subject its own time', [0n, 1_000_001n, 2_000_000n, 5_000_001n], 'timestamps'],
  ["a browser's rounded timestamps are not used", [100_000n, 200_000n, 300_000n, 500_000n], 'wall-clock'],
])('%s', async (_, stamps, timer) => {
  const readTimestamps = async ({ count }) => BigUint64Array.from({ length: count }, (_, i) => stamps[i % 4]);
  const input = { ...workload, backend: { ...backend, readTimestamps } };
  const timings = await measure(input, [sorter, sorter], { budgetMs: 1, minIterations: 2 });
  expect(timings).toMatchObject([{ timer }, { timer }]);
  if (timer === 'timestamps') expect(timings).toMatchObject([{ median: 1.000001 }, { median: 3.000001 }]);
});

test('with no timestamps the wall clock is used, and stages have no times', async () => {
  const createQuerySet = vi.fn();
  const input = {
    ...workload,
    backend: { ...backend, createQuerySet, info: { ...backend.info, timestamps: false } },
  };
  const [{ timer, median }] = await measure(input, [sorter], { budgetMs: 1 });
  expect([timer, median > 0]).toEqual(['wall-clock', true]);
  expect(await measureStages(input, sorter)).toEqual([]);
  expect(createQuerySet).not.toHaveBeenCalled();
});

test('a clock that has fallen is raised before timing, and one that is up costs one reading', async () => {
  const gpu = { slowSubmits: 0, submits: 0 };
  const throttling = {
    ...backend,
    info: { ...backend.info, hardware: true },
    async readTimestamps({ count }) {
      const factor = gpu.slowSubmits-- > 0 ? 2n : 1n;
      gpu.submits++;
      return BigUint64Array.from({ length: count }, (_, i) => BigInt(i) * 100_000_000n * factor + 1n);
    },
  };
  const time = async (slowSubmits) => {
    Object.assign(gpu, { slowSubmits, submits: 0 });
    const [{ median }] = await measure({ ...workload, backend: throttling }, [sorter]);
    return { median, submits: gpu.submits };
  };
  await time(0);
  expect(await time(0)).toEqual({ median: 100, submits: 3 });
  expect((await time(3)).median).toBe(100);
  // One that stays down is waited for once.
  expect((await time(Number.POSITIVE_INFINITY)).median).toBe(200);
  expect(await time(Number.POSITIVE_INFINITY)).toEqual({ median: 200, submits: 3 });
});

test('stages with no dispatch at this count are left out', async () => {
  const times = await measureStages(workload, sorter);
  expect(times.map(({ stage }) => stage)).toEqual(
    [1, 2, 3, 4].flatMap((n) => [`count ${n}`, `scatter ${n}`]),
  );
  for (const { ms } of times) expect(ms).toBeGreaterThan(0);
  expect(await workload.check()).toBeUndefined();
});
