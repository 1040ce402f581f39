import { createSorterOn, maxSortCountOn } from '@vrdx/core/internal';
import { type Context, casesOf, only } from '../case.js';
import { expect, expectWords, within } from '../expect.js';
import { countInto, shuffled } from '../shuffled.js';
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
  const request = { ...random.pick(flavours), maxCount: count };
  const input = shuffled(request.keyType, count);
  const [first, step] = request.order === 'descending' ? [count - 1, -1] : [0, 1];
  const bytes = width / 8;
  const memory = [1, bytes / 4, bytes / 4].map((words) => new Uint32Array(PART * words));
  const partsFor = (length: number) => memory.map((part) => part.subarray(0, (part.length / PART) * length));
  const sorter = await createSorterOn(backend, request);
  const keys = await backend.createBuffer(count * bytes);
  const values = request.values === 'none' ? undefined : await backend.createBuffer(count * 4);
  try {
    for (const [start, length] of partsOf(count)) {
      const [positions, words] = partsFor(length);
      countInto(positions, start);
      if (values && request.values === 'u32') await backend.write(values, positions, start * 4);
      await backend.write(keys, input.keysAt(input.toPlaces(positions), words), start * bytes);
    }
    const encoder = backend.createEncoder();
    sorter.encode(encoder, { keys, values, count });
    await backend.submit(encoder);

    let previous = -1;
    for (const [start, length] of partsOf(count)) {
      await within(`from key ${start} of ${JSON.stringify(request)}`, async () => {
        const [numbers, expected, found] = partsFor(length);
        input.keysAt(countInto(numbers, first + step * start, step), expected);
        await backend.read(keys, found, start * bytes);
        expectWords(found, expected, 'keys', bytes / 4);
        if (!values) return;
        await backend.read(values, numbers, start * 4);
        // A position past the count has no place.
        for (let i = 0; i < length; i++) found[i] = Math.min(numbers[i], count - 1);
        const places = input.toPlaces(found.subarray(0, length));
        for (let i = 0; i < length; i++) {
          const position = numbers[i];
          const place = first + step * (start + i);
          const fromThisKey = position < count && input.ties(places[i], place);
          const stable = position > previous || !input.ties(place, place - step);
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
