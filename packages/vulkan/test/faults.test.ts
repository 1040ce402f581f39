import { setTimeout } from 'node:timers/promises';
import { beforeAll, expect, test, vi } from 'vitest';
import { createSorter, listDevices, openDevice, sort } from '../dist/index.js';
import { collectGarbage, contentOf, expectError, expectSame, randomKeys } from './helpers.js';
import { buildProxyDriver, DEVICE_LOST, OUT_OF_DEVICE_MEMORY, OUT_OF_HOST_MEMORY } from './proxy-driver.js';

const driver = buildProxyDriver();
Object.assign(process.env, driver.env);
beforeAll(listDevices);

const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 5 });
const expectAllFreed = () => eventually(() => expect(driver.objects()).toEqual({}));

/** Small kernels, which compile quickly. */
const tuning = { workgroupSize: 64, partitionDivision: 2, singleUpTo: 0 };
const KEYS = randomKeys(300);
const SORTED = KEYS.toSorted();

/** Whether it fails or not, the keys must be as they were or sorted, and the values must match them. */
async function sortPairs(device) {
  const [keys, values] = [KEYS.slice(), KEYS.map((key) => ~key)];
  let expected = KEYS;
  try {
    await sort(device, keys, { values, tuning });
    expected = SORTED;
  } finally {
    expectSame(keys, expected);
    expectSame(
      values,
      expected.map((key) => ~key),
    );
  }
}

/** Runs `work` on a device, and checks that destroying it frees every Vulkan object. */
async function onDevice(work) {
  const device = await openDevice();
  try {
    await work(device);
  } finally {
    device.destroy();
  }
  await expectAllFreed();
}

test.each(['vkCreateDevice', 'vkCreatePipelineLayout', 'vkCreatePipelineCache'])(
  'openDevice rejects when %s fails',
  async (call) => {
    driver.fail(call, OUT_OF_HOST_MEMORY);
    await expectError(openDevice, 'OUT_OF_MEMORY', RegExp(call));
    await expectAllFreed();
  },
);

test.each([
  'vkCreateBuffer',
  'vkAllocateMemory',
  'vkBindBufferMemory',
  'vkMapMemory',
  'vkCreateShaderModule',
  'vkCreateComputePipelines',
  'vkCreateCommandPool',
  'vkCreateFence',
  'vkAllocateCommandBuffers',
  'vkResetFences',
  'vkResetCommandPool',
  'vkBeginCommandBuffer',
  'vkEndCommandBuffer',
  'vkQueueSubmit',
])('a sort rejects when %s runs out of memory, and the next one works', (call) =>
  onDevice(async (device) => {
    driver.fail(call, OUT_OF_DEVICE_MEMORY);
    await expectError(() => sortPairs(device), 'OUT_OF_MEMORY', RegExp(call));
    await sortPairs(device);
  }),
);

/** The number of times that a sort on a warm device makes a call, when it has to allocate anew. */
async function callsOfSort(device, call) {
  await sortPairs(device);
  driver.fail('vkQueueSubmit', OUT_OF_DEVICE_MEMORY);
  await expectError(() => sortPairs(device), 'OUT_OF_MEMORY');
  const before = driver.calls(call);
  await sortPairs(device);
  return driver.calls(call) - before;
}

test.each(['vkAllocateMemory', 'vkQueueSubmit'])(
  'arrays are unchanged whichever %s of a sort fails',
  (call) =>
    onDevice(async (device) => {
      const total = await callsOfSort(device, call);
      expect(total).toBeGreaterThan(2);
      // Each failure frees the buffers, so that the next sort allocates them all again.
      driver.fail('vkQueueSubmit', OUT_OF_DEVICE_MEMORY);
      await expectError(() => sortPairs(device), 'OUT_OF_MEMORY');
      for (let nth = 1; nth <= total; nth++) {
        driver.fail(call, OUT_OF_DEVICE_MEMORY, nth);
        await expectError(() => sortPairs(device), 'OUT_OF_MEMORY');
      }
      await sortPairs(device);
    }),
);

test('createSorter and createBuffer report a full device', () =>
  onDevice(async (device) => {
    (await createSorter(device, { keyType: 'u32', maxCount: 300, tuning })).destroy();
    const before = driver.objects();
    driver.fail('vkAllocateMemory', OUT_OF_DEVICE_MEMORY, 2);
    await expectError(() => createSorter(device, { keyType: 'u32', maxCount: 300, tuning }), 'OUT_OF_MEMORY');
    driver.fail('vkAllocateMemory', OUT_OF_DEVICE_MEMORY);
    await expectError(
      () => device.createBuffer({ size: 4096 }),
      'OUT_OF_MEMORY',
      /4096 bytes.*destroy other/,
    );
    expect(driver.objects()).toEqual(before);
  }));

test('a device that is lost at any point of a sort rejects it, and all later calls', async () => {
  let waits = 0;
  await onDevice(async (device) => {
    waits = await callsOfSort(device, 'vkWaitForFences');
  });
  const points = [
    ['vkQueueSubmit', 1],
    ...Array.from({ length: waits }, (_, i) => ['vkWaitForFences', i + 1]),
  ];
  for (const [call, nth] of points) {
    await onDevice(async (device) => {
      await sortPairs(device);
      const buffer = device.createBuffer({ size: 4 });
      driver.fail(call, DEVICE_LOST, nth);
      await expectError(() => sortPairs(device), 'DEVICE_LOST', /open another device/);
      await expectError(() => contentOf(buffer), 'DEVICE_LOST');
      await expectError(() => device.createCommandEncoder(), 'DEVICE_LOST');
    });
  }
});

test.each([
  ['vkCreateQueryPool', OUT_OF_HOST_MEMORY, 'OUT_OF_MEMORY'],
  ['vkGetQueryPoolResults', DEVICE_LOST, 'DEVICE_LOST'],
  ['vkQueueSubmit', -13, 'DRIVER_FAULT'],
])('a timed submit rejects when %s returns %i', (call, result, code) =>
  onDevice(async (device) => {
    const sorter = await createSorter(device, { keyType: 'u32', maxCount: 300, tuning });
    const encoder = device.createCommandEncoder();
    const timestampWrites = { querySet: device.createQuerySet({ count: 1 }), endOfPassWriteIndex: 0 };
    sorter.encode(encoder, { keys: device.createBuffer({ size: 1200 }), count: 300, timestampWrites });
    driver.fail(call, result);
    await expectError(() => device.submit(encoder), code, RegExp(call));
  }),
);

test('the event loop runs, and destroy returns, while a fence is awaited', async () => {
  const device = await openDevice();
  const buffer = device.createBuffer({ size: 1200 });
  const waits = driver.calls('vkWaitForFences');
  const release = driver.hold('vkWaitForFences');
  buffer.write(KEYS);
  const content = contentOf(buffer);
  await eventually(() => expect(driver.calls('vkWaitForFences')).toBe(waits + 1));
  buffer.destroy();
  device.destroy();
  await collectGarbage();
  expect(await Promise.race([content, setTimeout(20, 'pending')])).toBe('pending');
  const held = driver.objects();
  release();
  // The buffer, and the staging buffer of its transfers.
  expect(held).toMatchObject({ Device: 1, Buffer: 2 });
  expectSame(await content, KEYS);
  await expectAllFreed();
});

test('the event loop runs, and destroy returns, while a kernel compiles', async () => {
  const device = await openDevice();
  const compiles = driver.calls('vkCreateComputePipelines');
  const release = driver.hold('vkCreateComputePipelines');
  const refused = expectError(() => sortPairs(device), 'DESTROYED');
  await eventually(() => expect(driver.calls('vkCreateComputePipelines')).toBeGreaterThan(compiles));
  device.destroy();
  release();
  await refused;
  await expectAllFreed();
});
