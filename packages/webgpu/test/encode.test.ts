// What only WebGPU has: usage flags, open passes and bind groups. The conformance suite covers the rest.
import { createSorter, maxSortCount } from '@vrdx/webgpu';
import { expect, test, vi } from 'vitest';
import {
  altered,
  copier,
  download,
  randomKeys,
  refusal,
  SMALL,
  stableOrder,
  testDevice,
  upload,
} from './helpers.ts';

const COUNT = 1000;
const OPTIONS = { keyType: 'u32', maxCount: COUNT, values: 'indices', tuning: SMALL } as const;
const input = randomKeys(COUNT);
const zeros = new Uint32Array(COUNT);

test.for([
  ['the best device', {}],
  ['a device with default limits', { defaults: true }],
])('on %s, buffers need STORAGE alone, and the count can sit in draw arguments', async ([, options]) => {
  const device = await testDevice(options);
  const sorter = await createSorter(device, { ...OPTIONS, scratch: 'caller' });
  const { size, usage } = sorter.storageRequirements;
  expect(usage).toBe(GPUBufferUsage.STORAGE);
  const [keys, values] = [upload(device, input), upload(device, zeros)];
  const draw = upload(device, Uint32Array.of(4, 700, 0, 0));
  const scratch = device.createBuffer({ size, usage });

  const encoder = device.createCommandEncoder();
  sorter.encode(encoder, { keys, values, scratch, count: { buffer: draw, offset: 4 } });
  device.queue.submit([encoder.finish()]);

  const sorted = input.slice();
  sorted.subarray(0, 700).sort();
  expect(await download(device, keys)).toEqual(sorted);
  expect((await download(device, values)).subarray(0, 700)).toEqual(stableOrder(input.subarray(0, 700)));
  expect(await download(device, draw)).toEqual(Uint32Array.of(4, 700, 0, 0));
});

test("in an open pass, a sort sees the caller's earlier dispatches, and later ones see its result", async () => {
  const device = await testDevice();
  const sorter = await createSorter(device, OPTIONS);
  const [keys, values, result] = [zeros, zeros, zeros].map((words) => upload(device, words));
  const count = upload(device, Uint32Array.of(0));

  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  copier(device, upload(device, input), keys)(pass);
  copier(device, upload(device, Uint32Array.of(COUNT)), count)(pass);
  sorter.encode(pass, { keys, values, count });
  copier(device, values, result)(pass);
  pass.end();
  device.queue.submit([encoder.finish()]);
  expect(await download(device, result)).toEqual(stableOrder(input));
});

test('a call that repeats another is checked again once a reference has changed', async () => {
  const device = await testDevice();
  const sorter = await createSorter(device, OPTIONS);
  const [keys, values] = [upload(device, input), upload(device, zeros)];
  const count: Record<string, unknown> = { buffer: upload(device, Uint32Array.of(10, 700)), offset: 0 };
  const call = { keys, values, count };
  const encode = (encoder = device.createCommandEncoder()) => sorter.encode(encoder, call);
  encode();
  for (const [change, code] of [
    [{ size: 2 }, 'BUFFER_TOO_SMALL'],
    [{ size: undefined, offset: 2 }, 'MISALIGNED_OFFSET'],
    [{ offset: 0, index: 1 }, 'INVALID_ARGUMENT'],
  ]) {
    Object.assign(count, change);
    expect(encode).toThrow(refusal(code));
  }

  Object.assign(count, { index: undefined, offset: 4 });
  const encoder = device.createCommandEncoder();
  encode(encoder);
  device.queue.submit([encoder.finish()]);
  expect((await download(device, values)).subarray(0, 700)).toEqual(stableOrder(input.subarray(0, 700)));
});

test('a typed array in the place of a buffer is refused, however long it is', async () => {
  const device = await testDevice();
  const sorter = await createSorter(device, OPTIONS);
  const call = { keys: new Uint8Array(2 ** 28), values: upload(device, zeros), count: COUNT };
  expect(() => sorter.encode(device.createCommandEncoder(), call)).toThrow(refusal('INVALID_ARGUMENT'));
});

test("on hardware, a renderer's frame has no indirect dispatch for WebGPU to validate", async () => {
  const real = await testDevice();
  const tuning = { ...SMALL, algorithm: 'plain', singleUpTo: 0 } as const;
  const maxCount = 1100 * SMALL.workgroupSize * SMALL.partitionDivision;
  const indirect = [];
  for (const device of [real, altered(real, { adapterInfo: { vendor: 'any', architecture: 'any' } })]) {
    const sorter = await createSorter(device, { ...OPTIONS, maxCount, bits: [0, 16], tuning });
    const keys = new Uint32Array(maxCount);
    keys.set(input);
    const buffers = { keys: upload(real, keys), values: upload(real, keys) };
    const encoder = real.createCommandEncoder();
    const pass = encoder.beginComputePass();
    const dispatchWorkgroupsIndirect = vi.fn((...grid) => pass.dispatchWorkgroupsIndirect(...grid));
    const count = upload(real, Uint32Array.of(COUNT));
    sorter.encode(altered(pass, { dispatchWorkgroupsIndirect }), { ...buffers, count });
    pass.end();
    real.queue.submit([encoder.finish()]);
    indirect.push(dispatchWorkgroupsIndirect.mock.calls.length);
    expect((await download(real, buffers.values)).subarray(0, COUNT)).toEqual(
      stableOrder(input.map((key) => key & 0xffff)),
    );
  }
  expect(indirect).toEqual([2, 0]);
});

test('a bad call throws, and leaves the encoder valid and empty', async () => {
  const device = await testDevice();
  const sorter = await createSorter(device, { ...OPTIONS, scratch: 'caller' });
  const scratch = device.createBuffer(sorter.storageRequirements);
  const good = { keys: upload(device, input), values: upload(device, zeros), count: COUNT, scratch };
  const encoder = device.createCommandEncoder();
  const encode =
    (change, target = encoder) =>
    () =>
      sorter.encode(target, { ...good, ...change });

  const vertices = device.createBuffer({ size: scratch.size, usage: GPUBufferUsage.VERTEX });
  for (const name of ['keys', 'values', 'count', 'scratch']) {
    expect(encode({ [name]: vertices })).toThrow(refusal('MISSING_USAGE', new RegExp(`^${name} .*STORAGE`)));
  }
  const occlusion = device.createQuerySet({ type: 'occlusion', count: 64 });
  expect(encode({ stageTimestamps: { querySet: occlusion } })).toThrow(
    refusal('INVALID_ARGUMENT', /'timestamp'/),
  );
  expect(encode({ offset: 256 })).toThrow(refusal('INVALID_OPTION', /'offset'/));
  expect(encode({}, device.queue)).toThrow(refusal('INVALID_ARGUMENT', /GPUCommandEncoder/));

  const querySet = device.createQuerySet({ type: 'timestamp', count: 64 });
  const pass = encoder.beginComputePass();
  for (const timing of [
    { timestampWrites: { querySet, endOfPassWriteIndex: 0 } },
    { stageTimestamps: { querySet } },
  ]) {
    expect(encode(timing, pass)).toThrow(refusal('INVALID_ARGUMENT', /open pass/));
  }
  pass.end();
  device.queue.submit([encoder.finish()]);
  expect(await download(device, good.keys)).toEqual(input);
});

test('a frame loop creates no GPU object after its first frame', async () => {
  const device = await testDevice();
  const createBuffer = vi.fn((descriptor) => device.createBuffer(descriptor));
  const createBindGroup = vi.fn((descriptor) => device.createBindGroup(descriptor));
  const sorter = await createSorter(altered(device, { createBuffer, createBindGroup }), OPTIONS);
  const [keys, values, count] = [input, zeros, Uint32Array.of(COUNT)].map((words) => upload(device, words));
  const objectsOfFrame = () => {
    vi.clearAllMocks();
    const encoder = device.createCommandEncoder();
    sorter.encode(encoder, { keys, values, count: { buffer: count } });
    device.queue.submit([encoder.finish()]);
    return createBuffer.mock.calls.length + createBindGroup.mock.calls.length;
  };
  expect(objectsOfFrame()).toBeGreaterThan(0);
  expect([objectsOfFrame(), objectsOfFrame()]).toEqual([0, 0]);
  expect(await download(device, keys)).toEqual(input.toSorted());
});

test('with default limits, the keys can fill a binding', async () => {
  const device = await testDevice({ defaults: true });
  expect(maxSortCount(device, { keyType: 'u32' })).toBe(2 ** 25);
  expect(maxSortCount(device, { keyType: 'f64', values: 'u32' })).toBe(2 ** 24);
  await expect(createSorter(device, { keyType: 'u32', maxCount: 2 ** 25 + 1 })).rejects.toEqual(
    refusal('COUNT_TOO_LARGE', /33554433.*33554432/),
  );
});

test.for(['apple', ''])('with the vendor "%s", no pass with timestamps is empty', async (vendor) => {
  const real = await testDevice();
  const device = altered(real, { adapterInfo: { vendor } });
  const sorter = await createSorter(device, OPTIONS);
  const [keys, values] = [upload(real, input), upload(real, zeros)];
  const querySet = real.createQuerySet({ type: 'timestamp', count: 2 + 2 * sorter.stages.length });
  const timestampWrites = { querySet, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 };

  const encoder = real.createCommandEncoder();
  const dispatches = [];
  const watched = altered(encoder, {
    beginComputePass(descriptor) {
      const pass = encoder.beginComputePass(descriptor);
      const dispatchWorkgroups = vi.fn((...grid) => pass.dispatchWorkgroups(...grid));
      dispatches.push(dispatchWorkgroups.mock.calls);
      return altered(pass, { dispatchWorkgroups });
    },
  });
  sorter.encode(watched, { keys, values, count: 0, timestampWrites });
  sorter.encode(watched, {
    keys,
    values,
    count: 50,
    timestampWrites,
    stageTimestamps: { querySet, firstIndex: 2 },
  });
  real.queue.submit([encoder.finish()]);

  expect(dispatches).toHaveLength(3 + sorter.stages.length);
  expect(dispatches.filter((grids) => !grids.length || grids.flat().includes(0))).toEqual([]);
  expect((await download(real, keys)).subarray(0, 50)).toEqual(input.slice(0, 50).sort());
});
