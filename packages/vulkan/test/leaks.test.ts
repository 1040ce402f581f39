import { beforeAll, expect, test, vi } from 'vitest';
import { createSorter, listDevices, openDevice, sort } from '../dist/index.js';
import { collectGarbage, contentOf, expectSame, randomKeys } from './helpers.js';
import { buildProxyDriver } from './proxy-driver.js';

const driver = buildProxyDriver();
Object.assign(process.env, driver.env);
beforeAll(listDevices);

const tuning = { finishWorkgroupSize: 64, finishDivision: 5 };
const KEYS = randomKeys(64);
const SORTED = KEYS.toSorted();

const expectAfterCollection = (check) =>
  vi.waitFor(() => collectGarbage().then(check), { timeout: 15_000, interval: 10 });

async function sortInNewBuffers(device) {
  const sorter = await createSorter(device, { keyType: 'u32', maxCount: KEYS.length, tuning });
  const keys = device.createBuffer({ size: KEYS.byteLength });
  const querySet = device.createQuerySet({ count: 1 });
  const encoder = device.createCommandEncoder();
  sorter.encode(encoder, { keys, count: KEYS.length, timestampWrites: { querySet, endOfPassWriteIndex: 0 } });
  const [, , sorted] = await Promise.all([keys.write(KEYS), device.submit(encoder), contentOf(keys)]);
  for (const object of [sorter, keys, querySet]) object.destroy();
  return sorted;
}

async function sortOnHost(device) {
  const keys = KEYS.slice();
  await sort(device, keys, { tuning });
  return keys;
}

test('ten thousand sorts leak neither Vulkan objects nor host memory', async () => {
  const device = await openDevice();
  const run = async (sorts) => {
    for (let i = 0; i < sorts; i++) expectSame(await (i % 2 ? sortOnHost : sortInNewBuffers)(device), SORTED);
    await collectGarbage();
    const { heapUsed, external, rss } = process.memoryUsage();
    return { objects: driver.objects(), heap: heapUsed + external, rss };
  };
  const warm = await run(1000);
  const last = await run(10_000);
  expect(last.objects).toEqual(warm.objects);
  expect((last.heap - warm.heap) / 10_000).toBeLessThan(100);
  // The resident size swings by 10 MB and more, but only a leak raises its troughs.
  let trough = last.rss;
  for (let i = 0; i < 4; i++) trough = Math.min(trough, (await run(500)).rss);
  expect((trough - warm.rss) / 10_000).toBeLessThan(2000);
  device.destroy();
  expect(driver.objects()).toEqual({});
});

test('sorts of host arrays allocate nothing after the first', async () => {
  const device = await openDevice();
  for (let i = 0; i < 4; i++) await sortOnHost(device);
  const allocations = driver.calls('vkAllocateMemory');
  for (let i = 0; i < 10; i++) await sortOnHost(device);
  expect(driver.calls('vkAllocateMemory')).toBe(allocations);
  device.destroy();
});

test('buffers and sorters that are dropped are freed, but not before their work is done', async () => {
  const device = await openDevice();
  // Uploads take turns at a few staging buffers, which stay.
  for (let i = 0; i < 4; i++) await sortInNewBuffers(device);
  const output = device.createBuffer({ size: KEYS.byteLength });
  await contentOf(output);
  const { Memory } = driver.objects();
  const record = async () => {
    const sorter = await createSorter(device, { keyType: 'u32', maxCount: KEYS.length, tuning });
    const [keys, encoder] = [device.createBuffer({ size: KEYS.byteLength }), device.createCommandEncoder()];
    await keys.write(KEYS);
    sorter.encode(encoder, { keys, count: KEYS.length });
    encoder.copyBufferToBuffer(keys, 0, output, 0, KEYS.byteLength);
    return encoder;
  };
  const submit = async (encoder) => {
    await collectGarbage();
    return { done: device.submit(encoder) };
  };
  const release = driver.hold('vkWaitForFences');
  const { done } = await record().then(submit);
  await collectGarbage();
  expect(driver.objects().Memory).toBeGreaterThan(Memory);
  release();
  await done;
  expectSame(await contentOf(output), SORTED);
  await expectAfterCollection(() => expect(driver.objects().Memory).toBe(Memory));
  device.destroy();
});

test('a device that is dropped is freed', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  await openDevice().then(sortOnHost);
  // The timers that free idle memory and save the pipeline cache hold it until then.
  vi.runAllTimers();
  vi.useRealTimers();
  expect(driver.objects().Device).toBe(1);
  await expectAfterCollection(() => expect(driver.objects()).toEqual({}));
});
