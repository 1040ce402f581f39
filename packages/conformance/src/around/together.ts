// What the four operations have in common, and how they work with each other and with the sort.
import {
  createCompactorOn,
  createGathererOn,
  createRangeFinderOn,
  createScanOn,
  createSorterOn,
} from '@vrdx/core/internal';
import { type Context, casesOf, only } from '../case.js';
import { expectWords, within } from '../expect.js';
import { plain } from '../paths.js';
import { everyWay, withRunner } from './call.js';
import { checkCompaction } from './compaction.js';
import { checkGather, SMALL_TILES } from './gather.js';
import { checkRanges } from './ranges.js';
import { checkScan } from './scan.js';
import { SMALL_CHUNKS, SMALL_TILE } from './totals.js';

async function checkAll(context: Context, counts: number[], maxCount: number, small: boolean): Promise<void> {
  const [chunked, tiled, cut] = [SMALL_CHUNKS, SMALL_TILES, { ...SMALL_TILES, division: 4 }].map(
    (tuning) => ({
      maxCount,
      ...(small && { tuning }),
    }),
  );
  const ways = everyWay(counts, maxCount);
  await withRunner(createScanOn, context, chunked, async (scan) => {
    for (const way of ways) await checkScan(context, scan, way);
  });
  await withRunner(createCompactorOn, context, chunked, async (compactor) => {
    for (const way of ways) await checkCompaction(context, compactor, way);
  });
  for (const stride of [4, 16]) {
    await withRunner(createGathererOn, context, { ...tiled, stride }, async (gatherer) => {
      for (const way of ways) await checkGather(context, gatherer, way, stride, maxCount);
    });
  }
  const shape = { keyType: 'u32', rangeCount: maxCount >> 1 } as const;
  await withRunner(createRangeFinderOn, context, { ...cut, ...shape }, async (finder) => {
    for (const way of ways) await checkRanges(context, finder, way, shape);
  });
}

/** Gives `use` a buffer that holds these words, and returns what it holds after the recorded work. */
async function inOneBuffer(
  { backend }: Context,
  image: Uint32Array,
  use: (encoder: unknown, at: (word: number) => { buffer: never; offset: number }) => void,
): Promise<Uint32Array> {
  const buffer = await backend.createBuffer(image.byteLength);
  await backend.write(buffer, image);
  const encoder = backend.createEncoder();
  use(encoder, (word) => ({ buffer: buffer as never, offset: 4 * word }));
  await backend.submit(encoder);
  const found = new Uint32Array(image.length);
  await backend.read(buffer, found);
  buffer.destroy();
  return found;
}

async function wordsBesideArrays(context: Context): Promise<void> {
  const { backend, random } = context;
  const count = 3 * SMALL_TILE + 5;
  const options = { maxCount: count, tuning: SMALL_CHUNKS };
  const [scan, compactor] = [await createScanOn(backend, options), await createCompactorOn(backend, options)];
  const second = Math.ceil(1024 / backend.info.limits.alignment) * backend.info.limits.alignment;
  for (const [name, runner] of Object.entries({ scan, compactor })) {
    // Straight after the input, after the output, and on their own.
    for (const words of [count, second + count, second + 1024]) {
      const image = random.words(second + 2048).map((word, i) => (i < count ? word & 1 : word));
      image[words + 4] = count;
      const expected = image.slice();
      let total = 0;
      for (let i = 0; i < count; total += image[i++]) {
        if (runner === scan) expected[second + i] = total;
        else if (image[i]) expected[second + total] = i;
      }
      expected.set([total, Math.ceil(total / 8), 1, 1], words);
      const found = await inOneBuffer(context, image, (encoder, at) => {
        const shared = {
          total: at(words),
          dispatch: { ...at(words + 1), workgroupSize: 8 },
          count: at(words + 4),
        };
        if (runner === scan) scan.encode(encoder, { ...shared, input: at(0), output: at(second) });
        else compactor.encode(encoder, { ...shared, flags: at(0), indices: at(second) });
      });
      await within(`words at ${words}`, async () =>
        expectWords(found, expected, `the buffer of the ${name}`),
      );
    }
    runner.destroy();
  }
}

/** Lists the live particles of each cell. One buffer holds everything, and all four share one scratch. */
async function spatialHash(context: Context): Promise<void> {
  const { backend, random, shape } = context;
  const [count, cellCount, part] = [1500, 200, 16384];
  const shared = { maxCount: count, scratch: 'caller' } as const;
  const compactor = await createCompactorOn(backend, { ...shared, tuning: SMALL_CHUNKS });
  const sorter = await createSorterOn(backend, {
    ...shared,
    keyType: 'u32',
    values: 'u32',
    tuning: plain(shape),
  });
  const finder = await createRangeFinderOn(backend, { ...shared, keyType: 'u32', rangeCount: cellCount });
  const gatherer = await createGathererOn(backend, { ...shared, stride: 12, tuning: SMALL_TILES });
  const [flags, cells, particles, ids, keys, offsets, output, total, scratch] = [...Array(9).keys()].map(
    (i) => i * part,
  );

  for (const share of [0.6, 0]) {
    const image = random.words(scratch + 4 * part);
    const lists = Array.from({ length: cellCount }, (): number[] => []);
    for (let i = 0; i < count; i++) {
      image[flags + i] = Number(random.fraction() < share);
      image[cells + i] = random.below(1 + random.below(cellCount));
      if (image[flags + i])
        lists[image[cells + i]].push(...image.subarray(particles + 3 * i, particles + 3 * i + 3));
    }
    const found = await inOneBuffer(context, image, (encoder, at) => {
      const live = { count: at(total), scratch: at(scratch) };
      const kept = { indices: at(ids), keys: at(cells), outputKeys: at(keys), total: at(total) };
      compactor.encode(encoder, { ...live, ...kept, count, flags: at(flags) });
      sorter.encode(encoder, { ...live, keys: at(keys), values: at(ids) });
      finder.encode(encoder, { ...live, keys: at(keys), offsets: at(offsets) });
      const source = { ...at(particles), size: 12 * count };
      gatherer.encode(encoder, { ...live, source, indices: at(ids), output: at(output) });
    });
    for (const [cell, list] of lists.entries()) {
      const [start, end] = [cell, cell + 1].map((each) => output + 3 * found[offsets + each]);
      expectWords(found.subarray(start, end), Uint32Array.from(list), `cell ${cell}`);
    }
  }
  for (const each of [compactor, sorter, finder, gatherer]) each.destroy();
}

export const togetherCases = [
  ...casesOf(
    'around',
    {
      'a maxCount of 0 or 1': async (context) => {
        for (const maxCount of [0, 1]) await checkAll(context, [0], maxCount, true);
      },
      'more workgroups than one dimension holds': (context) => {
        const backend = context.backend.lowered({ workgroupsPerDimension: 11 });
        return checkAll({ ...context, backend }, [1300], 1100 * 64, true);
      },
      'words beside the arrays, in one buffer': wordsBesideArrays,
      'a spatial hash with no read-back': spatialHash,
    },
    only('int32-pairs'),
  ),
  ...casesOf(
    'hardware',
    {
      'the operations around a sort, with their defaults': (context) =>
        checkAll(context, [2 ** 20 + 1], 2 ** 23 + 77, false),
    },
    only('int32-pairs'),
  ),
];
