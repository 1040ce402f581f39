import { createSorterOn } from '@vrdx/core/internal';
import { type Context, casesOf, only } from '../case.js';
import { expect, expectEqual, expectWords, within } from '../expect.js';
import { createJob } from '../job.js';
import { DISTRIBUTIONS, mixed, uniform } from '../keys.js';
import { everyPath, plain } from '../paths.js';
import { gather, referenceOrder, wordsOf } from '../reference.js';
import { Region } from '../region.js';
import type { Variant } from '../variants.js';

async function sortInTurn(context: Context, variant: Variant, oneSubmit: boolean): Promise<void> {
  const { backend, random } = context;
  const tuning = everyPath(context.shape);
  const maxCount = 2 * tuning.adaptiveFrom;
  const request = { ...random.pick(variant.flavours), maxCount, tuning };
  const sorter = await createSorterOn(backend, request);
  const shares = [1, 0.01, 0.9, 0, 0.15, 0.7, 0.4, 1, 0.25, 0.6, 0.001, 0.8, 1, 0.55, 0.33, 1];
  const names = ['uniform', 'mixed', 'all equal', 'normal', 'timestamps', '17 distinct', 'uniform'];
  const checks: (() => Promise<void>)[] = [];
  let encoder = backend.createEncoder();
  for (const [turn, share] of shares.entries()) {
    const count = Math.floor(share * maxCount);
    const name = names[turn % names.length];
    const gpuCount = random.below(2) ? count : undefined;
    const keys = DISTRIBUTIONS[name](request.keyType, count, random);
    const job = await createJob(context, sorter, request, { keys, gpuCount });
    sorter.encode(encoder, job.options);
    const label = `sort ${turn}, ${name} ${JSON.stringify({ count, gpuCount, ...request })}`;
    checks.push(() => within(label, job.verify).finally(job.destroy));
    if (oneSubmit) continue;
    await backend.submit(encoder);
    encoder = backend.createEncoder();
  }
  await backend.submit(encoder);
  for (const check of checks) await check();
  sorter.destroy();
}

const everyVariant = casesOf('reuse', {
  'shrinking and growing counts': (context, variant) => sortInTurn(context, variant, false),
  'many sorts in one submit': (context, variant) => sortInTurn(context, variant, true),
});

const oneVariant = casesOf(
  'reuse',
  {
    'a thousand encodes before one submit': async ({ backend, shape, random }) => {
      const tuning = everyPath(shape);
      const slot = Math.max(backend.info.limits.alignment / 4, 64);
      const sorter = await createSorterOn(backend, {
        keyType: 'u32',
        values: 'indices',
        maxCount: slot,
        tuning,
      });
      const input = random.words(1000 * slot);
      const extent = { offset: 0, size: input.byteLength, tail: 0 };
      const keys = await Region.create(backend, random, extent, input);
      const values = await Region.create(backend, random, extent, input);
      const [sortedKeys, sortedValues] = [input.slice(), input.slice()];
      const encoder = backend.createEncoder();
      backend.take();
      for (let start = 0; start < input.length; start += slot) {
        const part = input.subarray(start, start + random.below(slot + 1));
        const order = referenceOrder(part);
        sortedKeys.set(gather(part, order), start);
        sortedValues.set(order, start);
        sorter.encode(encoder, {
          keys: { buffer: keys.buffer, offset: 4 * start },
          values: { buffer: values.buffer, offset: 4 * start },
          count: part.length,
        });
      }
      const { submits, buffers } = backend.take();
      expectEqual({ submits, buffers: buffers.length }, { submits: 0, buffers: 0 }, 'what encode did');
      await backend.submit(encoder);
      expectWords(await keys.read(input.length, 'keys'), sortedKeys, 'keys');
      expectWords(await values.read(input.length, 'values'), sortedValues, 'values');
      for (const each of [keys.buffer, values.buffer, sorter]) each.destroy();
    },

    'nothing moves before the submit': async (context) => {
      const { backend, shape, random } = context;
      const request = { keyType: 'u32', values: 'u32', maxCount: 1000, tuning: plain(shape) } as const;
      const sorter = await createSorterOn(backend, request);
      const job = await createJob(context, sorter, request, { keys: mixed('u32', 1000, random) });
      const encoder = backend.createEncoder();
      sorter.encode(encoder, job.options);
      await job.verifyUntouched();
      await backend.submit(encoder);
      await job.verify();
      job.destroy();
      sorter.destroy();
    },

    'keys, values and scratch in one buffer, with a count written in the same submit': async (context) => {
      const { backend, shape, random } = context;
      const [count, room] = [777, 4096];
      const sorter = await createSorterOn(backend, {
        keyType: 'i32',
        values: 'indices',
        maxCount: room / 4,
        scratch: 'caller',
        tuning: plain(shape),
      });
      const keys = mixed('i32', count, random);
      const { size } = sorter.storageRequirements;
      const sizes = [2 * room + size, 4, 16];
      const [buffer, source, drawArguments] = await Promise.all(
        sizes.map((each) => backend.createBuffer(each)),
      );
      await Promise.all([backend.write(buffer, keys), backend.write(source, Uint32Array.of(count))]);
      const encoder = backend.createEncoder();
      backend.copy(encoder, { buffer: source, offset: 0, size: 4 }, { buffer: drawArguments, offset: 4 });
      sorter.encode(encoder, {
        keys: { buffer },
        values: { buffer, offset: room },
        scratch: { buffer, offset: 2 * room },
        count: { buffer: drawArguments, offset: 4 },
      });
      await backend.submit(encoder);
      const found = new Uint32Array(room / 2);
      await backend.read(buffer, found);
      const order = referenceOrder(keys);
      expectWords(found.subarray(0, count), gather(keys, order), 'keys');
      expectWords(found.subarray(room / 4, room / 4 + count), order, 'values');
      for (const each of [buffer, source, drawArguments, sorter]) each.destroy();
    },

    'two sorters in a row on the same keys and scratch': async ({ backend, shape, random }) => {
      const tuning = everyPath(shape);
      const count = tuning.adaptiveFrom + 11;
      const shared = { keyType: 'u32', maxCount: count, scratch: 'caller', tuning } as const;
      const low = await createSorterOn(backend, { ...shared, values: 'indices', bits: [0, 13] });
      const high = await createSorterOn(backend, { ...shared, values: 'u32', bits: [13, 32] });
      const input = uniform('u32', count, random);
      const region = (size: number, data?: Uint32Array) =>
        Region.create(backend, random, { offset: 0, size, tail: 64 }, data);
      const keys = await region(4 * count, wordsOf(input));
      const values = await region(4 * count);
      const scratch = await region(Math.max(low.storageRequirements.size, high.storageRequirements.size));
      const encoder = backend.createEncoder();
      for (const sorter of [low, high]) {
        sorter.encode(encoder, { keys: keys.place, values: values.place, scratch: scratch.place, count });
      }
      await backend.submit(encoder);
      const order = referenceOrder(input);
      expectWords(await keys.read(count, 'keys'), gather(input, order), 'keys');
      expectWords(await values.read(count, 'values'), order, 'values');
      for (const each of [keys.buffer, values.buffer, scratch.buffer, low, high]) each.destroy();
    },

    "a sorter with the caller's scratch allocates none": async ({ backend, shape }) => {
      const request = { keyType: 'u32', values: 'u32', maxCount: 100_000, tuning: plain(shape) } as const;
      for (const scratch of ['own', 'caller'] as const) {
        const sorter = await createSorterOn(backend, { ...request, scratch });
        backend.take();
        const second = await createSorterOn(backend, { ...request, scratch });
        const allocated = backend.take().buffers.reduce((sum, { size }) => sum + size, 0);
        const { size } = sorter.storageRequirements;
        expect(size >= 800_000, `${size} bytes of scratch cannot hold the keys and values`);
        expect(
          scratch === 'own' ? allocated >= size : allocated < 4096,
          `${scratch}: allocated ${allocated} bytes`,
        );
        sorter.destroy();
        second.destroy();
      }
    },
  },
  only('int32-pairs'),
);

export const reuseCases = [...everyVariant, ...oneVariant];
