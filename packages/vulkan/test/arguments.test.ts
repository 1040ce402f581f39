import { afterAll, expect, test } from 'vitest';
import { argsort, createSorter, listDevices, maxSortCount, openDevice, sort } from '../dist/index.js';
import { contentOf, detach, expectError, expectSame, randomKeys, testDevice } from './helpers.js';

const device = await openDevice();
afterAll(device.destroy);

const OPTIONS = { keyType: 'u32', maxCount: 64, tuning: { finishWorkgroupSize: 64, finishDivision: 5 } };
const KEYS = randomKeys(64);

async function objectsOf(owner) {
  return {
    buffer: owner.createBuffer({ size: 256 }),
    other: owner.createBuffer({ size: 256 }),
    encoder: owner.createCommandEncoder(),
    querySet: owner.createQuerySet({ count: 2 }),
    sorter: await createSorter(owner, OPTIONS),
  };
}

/** Every call that takes arguments, with arguments that work. */
function callsOn({ buffer, other, encoder, querySet, sorter }) {
  const encode = (target, keys, offset, count, set, index) =>
    sorter.encode(target, {
      keys: { buffer: keys, offset },
      count,
      timestampWrites: { querySet: set, endOfPassWriteIndex: index },
    });
  return {
    openDevice: [(name) => openDevice({ device: name }).then((opened) => opened.destroy()), 0],
    createBuffer: [device.createBuffer, { size: 4 }],
    'createBuffer size': [(size) => device.createBuffer({ size }), 4],
    createQuerySet: [device.createQuerySet, { count: 1 }],
    'createQuerySet count': [(count) => device.createQuerySet({ count }), 1],
    write: [buffer.write, KEYS, 0],
    read: [buffer.read, KEYS.slice(), 0],
    copyBufferToBuffer: [encoder.copyBufferToBuffer, buffer, 0, other, 0, 256],
    clearBuffer: [encoder.clearBuffer, buffer, 0, 256],
    createSorter: [createSorter, device, OPTIONS],
    maxSortCount: [maxSortCount, device, OPTIONS],
    encode: [encode, encoder, buffer, 0, 64, querySet, 0],
    sort: [(on, keys) => sort(on, keys, { tuning: OPTIONS.tuning }), device, KEYS.slice()],
    argsort: [(on, keys) => argsort(on, keys, { tuning: OPTIONS.tuning }), device, KEYS],
    submit: [device.submit, encoder],
  };
}

test('every argument of every call refuses a wrong value, and the device still works', async () => {
  const own = await objectsOf(device);
  const ended = await objectsOf(device);
  await device.submit(ended.encoder);
  for (const object of [ended.buffer, ended.querySet]) object.destroy();
  const foreign = await objectsOf(await testDevice());
  const wrong = [
    ...[
      null,
      true,
      -1,
      0.5,
      Number.NaN,
      Number.POSITIVE_INFINITY,
      2 ** 53,
      2 ** 64,
      4n,
      'four',
      Symbol('four'),
    ],
    ...[[4], {}, Object.create(null), () => 4, detach(KEYS.slice())],
    ...[own.buffer, own.encoder, own.querySet].flatMap((real) => [Object.create(real), new Proxy(real, {})]),
    ...[ended, foreign].flatMap(({ buffer, encoder, querySet }) => [buffer, encoder, querySet]),
  ];
  const accepted = [];
  for (const [name, [call, ...good]] of Object.entries(callsOn(own))) {
    for (const position of good.keys()) {
      for (const [i, value] of wrong.entries()) {
        // A buffer has a size and a query set has a count, so as descriptors they are not wrong.
        if (/^create(Buffer|QuerySet)$/.test(name) && (value?.size || value?.count)) continue;
        const error = await (async () => call(...good.with(position, value)))().catch((thrown) => thrown);
        if (error?.name !== 'VrdxError') accepted.push(`${name}, argument ${position}, value ${i}: ${error}`);
      }
    }
    await call(...good);
  }
  expect(accepted).toEqual([]);
  const keys = KEYS.slice();
  await sort(device, keys, { tuning: OPTIONS.tuning });
  expectSame(keys, KEYS.toSorted());
});

test('a range outside its buffer is refused with the numbers, and changes nothing', async () => {
  const { buffer, other, encoder } = await objectsOf(device);
  await buffer.write(KEYS);
  await expectError(() => buffer.write(KEYS, 1), 'BUFFER_TOO_SMALL', /256 bytes from offset 1 .* has 256/);
  await expectError(() => buffer.read(new Uint8Array(), 257), 'BUFFER_TOO_SMALL');
  await expectError(() => buffer.write(new Uint8Array(4), 2 ** 32), 'BUFFER_TOO_SMALL');
  await expectError(
    () => encoder.copyBufferToBuffer(other, 0, buffer, 4, 256),
    'BUFFER_TOO_SMALL',
    /destination/,
  );
  await expectError(() => encoder.copyBufferToBuffer(buffer, 0, buffer, 8, 9), 'OVERLAPPING_BUFFERS');
  await expectError(() => encoder.clearBuffer(buffer, 2, 4), 'MISALIGNED_OFFSET');
  await expectError(() => encoder.clearBuffer(buffer, 260), 'BUFFER_TOO_SMALL');
  await expectError(() => device.createBuffer({ size: device.info.limits.bufferSize + 1 }), 'OUT_OF_MEMORY');
  await device.submit(encoder);
  expectSame(await contentOf(buffer), KEYS);
});

test('an encoder is refused once something that it uses is destroyed', async () => {
  for (const name of ['buffer', 'querySet', 'sorter']) {
    const objects = await objectsOf(device);
    const { buffer, encoder, querySet, sorter } = objects;
    sorter.encode(encoder, {
      keys: buffer,
      count: 64,
      timestampWrites: { querySet, endOfPassWriteIndex: 0 },
    });
    objects[name].destroy();
    objects[name].destroy();
    await expectError(() => device.submit(encoder), 'DESTROYED');
  }
});

test('a destroyed device refuses every call, and its objects can still be destroyed', async () => {
  const dead = await openDevice();
  const { buffer, encoder, querySet, sorter } = await objectsOf(dead);
  dead.destroy();
  for (const call of [
    () => dead.createBuffer({ size: 4 }),
    () => dead.createQuerySet({ count: 1 }),
    () => dead.createCommandEncoder(),
    () => dead.submit(encoder),
    () => buffer.write(KEYS),
    () => contentOf(buffer),
    () => querySet.read(),
    () => encoder.clearBuffer(buffer),
    () => sorter.encode(encoder, { keys: buffer, count: 1 }),
    () => createSorter(dead, OPTIONS),
    () => sort(dead, KEYS.slice()),
  ]) {
    await expectError(call, 'DESTROYED');
  }
  for (const object of [buffer, querySet, sorter, dead]) object.destroy();
});

test.each(['write', 'read'])(
  'an array that is transferred or shrinks during a %s is refused',
  async (call) => {
    const buffer = device.createBuffer({ size: 256 });
    for (const spoil of [detach, (array) => array.buffer.resize(4)]) {
      const memory = new ArrayBuffer(256, spoil === detach ? {} : { maxByteLength: 256 });
      const array = new Uint32Array(memory);
      const pending = buffer[call](array);
      spoil(array);
      await expectError(() => pending, 'INVALID_ARGUMENT', /transferred or has shrunk/);
    }
  },
);

test('a device is chosen by index, name or vendor, and an unknown one lists the choices', async () => {
  const [first] = await listDevices();
  for (const choice of [0, first.identity.device.slice(1, 6).toUpperCase(), first.identity.vendor]) {
    const chosen = await openDevice({ device: choice });
    chosen.destroy();
    expect(chosen.info).toEqual(first);
  }
  await expectError(() => openDevice({ device: 7 }), 'NO_DEVICE', /no Vulkan device 7; use 0 \(/);
  await expectError(() => openDevice({ adapter: 0 }), 'INVALID_OPTION', /device/);
});
