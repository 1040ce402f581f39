import type { SorterOptions } from '@vrdx/core';
import { createSorterOn, maxSortCountOn } from '@vrdx/core/internal';
import { type Context, casesOf, only } from '../case.js';
import { expect, expectWords, within } from '../expect.js';
import { shuffled } from '../shuffled.js';
import type { Variant } from '../variants.js';

const PART = 2 ** 22;

function* partsOf(count: number): Generator<[start: number, length: number]> {
  for (let start = 0; start < count; start += PART) yield [start, Math.min(PART, count - start)];
}

/** Sorts with the tuning that users get, and checks every key and value, a part at a time. */
export async function expectLongSort(
  { backend, random }: Context,
  { flavours, width }: Variant,
  count: number,
): Promise<void> {
  const request: SorterOptions = { ...random.pick(flavours), maxCount: count };
  const input = shuffled(request.keyType, count);
  const placeAt = (index: number): number => (request.order === 'descending' ? count - 1 - index : index);
  const bytes = width / 8;
  const sorter = await createSorterOn(backend, request);
  const keys = await backend.createBuffer(count * bytes);
  const values = request.values === 'none' ? undefined : await backend.createBuffer(count * 4);
  try {
    for (const [start, length] of partsOf(count)) {
      const words = input.words(length, (i) => input.placeOf(start + i));
      await backend.write(keys, words, start * bytes);
      if (!values || request.values === 'indices') continue;
      const positions = new Uint32Array(length).map((_, i) => start + i);
      await backend.write(values, positions, start * 4);
    }
    const encoder = backend.createEncoder();
    sorter.encode(encoder, { keys, values, count });
    await backend.submit(encoder);

    let previous = -1;
    for (const [start, length] of partsOf(count)) {
      await within(`from key ${start} of ${JSON.stringify(request)}`, async () => {
        const expected = input.words(length, (i) => placeAt(start + i));
        const found = new Uint32Array(expected.length);
        await backend.read(keys, found, start * bytes);
        expectWords(found, expected, 'keys', bytes / 4);
        if (!values) return;
        await backend.read(values, found.subarray(0, length), start * 4);
        for (let i = 0; i < length; i++) {
          const [position, place] = [found[i], placeAt(start + i)];
          const fromThisKey = position < count && input.ties(input.placeOf(position), place);
          const stable = position > previous || !input.ties(place, placeAt(start + i - 1));
          if (!fromThisKey || !stable) expect(false, `value ${i} is ${position}, after ${previous}`);
          previous = position;
        }
      });
    }
  } finally {
    for (const each of [keys, values, sorter]) each?.destroy();
  }
}

const longest = (count: number) => (context: Context, variant: Variant) => {
  const { backend } = context;
  const most =
    backend.info.identity.backend === 'webgpu' ? maxSortCountOn(backend, variant.flavours[0]) : count;
  return expectLongSort(context, variant, Math.min(count, most));
};

/** For a GPU with tens of gigabytes. */
export const largeCases = [
  ...casesOf(
    'large',
    { '2^28 keys': (context, variant) => expectLongSort(context, variant, 2 ** 28) },
    only('int32-keys', 'float32-pairs'),
  ),
  ...casesOf('large', { '2^28 keys, or a whole WebGPU binding': longest(2 ** 28) }, only('int64-pairs')),
  ...casesOf('large', { '2^31 keys, or a whole WebGPU binding': longest(2 ** 31) }, only('int32-keys')),
];
