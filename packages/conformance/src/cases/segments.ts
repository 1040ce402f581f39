import { createSorterOn } from '@vrdx/core/internal';
import { type Case, type Context, casesOf, only, type Topics } from '../case.js';
import { expectEqual } from '../expect.js';
import { DISTRIBUTIONS, type Distribution, distinct, fromBits } from '../keys.js';
import { LAYOUTS, offsetsOf } from '../layouts.js';
import { around, capacityOf, chunkOf, inBuckets, tileOf } from '../paths.js';
import { region, run, type Trial } from '../segment-trial.js';
import type { Variant } from '../variants.js';

/** Enough of them for several pieces and a partial one. */
function rowsOf({ shape }: Context, rowLength: number): Trial {
  return {
    label: 'rows',
    rowLength,
    count: rowLength * (2 + Math.floor((2.4 * capacityOf(shape)) / rowLength)),
  };
}

function laidOut({ shape, random }: Context, label: string): Trial {
  return { label, ...offsetsOf(LAYOUTS[label](capacityOf(shape), random), random) };
}

/** A trial for the counting, the sorting and the passes; or for segments of one bucket, and of several. */
function everyWay(context: Context): Trial[] {
  const capacity = capacityOf(context.shape);
  if ('adaptiveFrom' in context.shape) {
    const rows = [capacity + 9, 3 * chunkOf(context.shape)].map((length) => rowsOf(context, length));
    const lengths = [70, capacity + 1, 0, 5 * chunkOf(context.shape) - 3, 2 * capacity, 3];
    return [...rows, { label: 'segments', ...offsetsOf(lengths, context.random) }];
  }
  return [...[5, 100, 3 * capacity].map((length) => rowsOf(context, length)), laidOut(context, 'power law')];
}

/** Each topic, and once more with the sample sort for long segments. */
function bothWays(topics: Topics): Topics {
  const again = Object.entries(topics).map(([name, topic]): [string, Topics[string]] => [
    `${name}, in buckets`,
    (context, variant) => topic({ ...context, shape: inBuckets(context.shape) }, variant),
  ]);
  return { ...topics, ...Object.fromEntries(again) };
}

/** Whatever the offsets hold, the sort ends and stays in its buffers. */
async function survivesBadOffsets(context: Context): Promise<void> {
  const { backend, random, shape } = context;
  const [count, segmentCount] = [20 * capacityOf(shape), 500];
  const options = { keyType: 'u32', values: 'indices', scratch: 'caller', tuning: shape } as const;
  const sorter = await createSorterOn(backend, { ...options, maxCount: count, maxSegments: segmentCount });
  const offsets: ((i: number) => number)[] = [
    () => random.word(),
    () => random.below(count),
    (i) => (i % 2) * count,
    (i) => count - 7 * i,
    (i) => (i === 250 ? 2 ** 32 - 1 : 3 * i),
  ];
  for (const offsetAt of offsets) {
    const written = Uint32Array.from({ length: segmentCount + 1 }, (_, i) => offsetAt(i));
    const sizes = [4 * count, 4 * count, sorter.storageRequirements.size];
    const regions = await Promise.all(sizes.map((size) => region(context, size)));
    const segments = await region(context, written.byteLength, written);
    const [keys, values, scratch] = regions.map(({ place }) => place);
    const before = await regions[0].read(count, 'keys');
    const encoder = backend.createEncoder();
    sorter.encode(encoder, { keys, values, scratch, count, segments: segments.place, segmentCount });
    await backend.submit(encoder);
    const [after] = await Promise.all(regions.map((each, i) => each.read(sizes[i] / 4, 'buffer')));
    expectEqual([...after], [...before], 'the keys');
    for (const { buffer } of [...regions, segments]) buffer.destroy();
  }
  sorter.destroy();
}

export const segmentCases: Case[] = [
  ...casesOf(
    'segments',
    bothWays({
      'every type, order and value mode': (context, variant) =>
        run(
          context,
          variant,
          variant.flavours.flatMap((flavour) => everyWay(context).map((trial) => ({ ...trial, ...flavour }))),
        ),

      'row lengths': (context, variant) => {
        const [capacity, tile] = [capacityOf(context.shape), tileOf(context.shape)];
        const lengths = [7, ...around(2, 32, capacity / 2, capacity, 3 * tile, 4 * tile)];
        return run(
          context,
          variant,
          lengths.map((length) => rowsOf(context, length)),
        );
      },

      'mixes of lengths': (context, variant) =>
        run(
          context,
          variant,
          Object.keys(LAYOUTS).map((label) => laidOut(context, label)),
        ),

      distributions: (context, variant) =>
        run(
          context,
          variant,
          Object.entries(DISTRIBUTIONS).flatMap(([label, keys]) =>
            [context.random.pick(everyWay(context)), laidOut(context, 'log-normal')].map((trial) => ({
              ...trial,
              label,
              keys,
            })),
          ),
        ),
    }),
  ),

  ...casesOf(
    'segments',
    {
      ...bothWays({
        'bit ranges': (context, variant) => {
          const keyType = `u${variant.width}` as const;
          const ranges = [
            [0, 1],
            [3, 19],
            [5, 27],
            [variant.width - 9, variant.width],
          ] as const;
          return run(
            context,
            variant,
            ranges.flatMap((bits) => everyWay(context).map((trial) => ({ ...trial, keyType, bits }))),
          );
        },
      }),

      // A crowd makes a piece even its levels twice. Among many segments, one's largest key can then tie with the
      // next one's least.
      'ties across the end of a segment': (context, variant) => {
        const { width } = variant;
        const lengths = Array.from({ length: 1200 }, (_, i) => (i % 150 ? 1 + Number(i % 3 === 0) : 100));
        const trials = [3, 4, 5, 6].map((tightness): Trial => {
          const crowded = () => (1n << BigInt(width - 1)) + context.random.bits(width - tightness);
          const patterns = lengths.flatMap((length) =>
            length > 2 ? Array.from({ length }, crowded) : [-1n, 0n].slice(0, length),
          );
          const { segments, count } = offsetsOf(lengths, context.random);
          const keys: Distribution = (type) => fromBits(type, count, (i) => patterns[i - segments[0]] ?? 0n);
          return { label: 'both ends of the order, and crowds', keyType: `u${width}`, keys, segments, count };
        });
        return run(context, variant, trials);
      },
    },
    only('int32-pairs', 'int64-keys'),
  ),

  ...casesOf(
    'segments',
    bothWays({
      'kept keys, and top bits': (context, variant) => {
        const { width } = variant;
        const options = [{}, { bits: [width - 20, width] }, { bits: [width - 6, width] }] as const;
        const trials = options.flatMap((own) =>
          everyWay(context).map((trial) => ({ ...trial, ...own, keepKeys: true })),
        );
        return run(context, variant, trials);
      },
    }),
    only('float32-pairs', 'float64-pairs'),
  ),

  ...casesOf(
    'segments',
    bothWays({
      'counts on the GPU': (context, variant) => {
        const rows = [5, 100, 2 * capacityOf(context.shape), 2 * chunkOf(context.shape)].flatMap(
          (rowLength) =>
            [0, 1, 3].map((whole) => ({
              label: 'a partial row',
              rowLength,
              maxCount: 4 * rowLength,
              count: whole * rowLength,
              gpuCount: (whole + 1) * rowLength - 1,
            })),
        );
        const trial = laidOut(context, 'log-normal');
        const { count } = trial;
        return run(context, variant, [
          ...rows,
          { ...trial, label: 'too large', maxCount: count, gpuCount: 2 ** 32 - 1, gpuSegmentCount: 2 ** 31 },
          ...[0, 1, count >> 1].map((fewer) => ({
            ...trial,
            label: 'offsets past the count',
            maxCount: count,
            count: fewer,
          })),
        ]);
      },

      // Enough chunks for the spine to cut a segment's into slices.
      'many tiles': (context, variant) => {
        const tile = tileOf(context.shape);
        const keys = distinct(1000);
        const lengths = [17 * tile, 3, 70 * tile + 1, 300 * tile - 1];
        return run(context, variant, [
          { label: 'segments', keys, ...offsetsOf(lengths, context.random) },
          { ...rowsOf(context, 35 * tile + 5), keys },
        ]);
      },

      'offsets that decrease': survivesBadOffsets,

      'grids of several dimensions': (context, variant) => {
        const narrow = { ...context, backend: context.backend.lowered({ workgroupsPerDimension: 7 }) };
        return run(narrow, variant, [
          rowsOf(context, 3 * capacityOf(context.shape)),
          laidOut(context, 'around every size class'),
        ]);
      },
    }),
    only('int32-pairs'),
  ),

  ...casesOf(
    'segments',
    {
      'lengths around whole buckets': (context, variant) => {
        const [chunk, tuning] = [chunkOf(context.shape), inBuckets(context.shape)];
        const lengths = around(chunk, 2 * chunk);
        return run(context, variant, [
          { label: 'segments', tuning, stage: 'divide', ...offsetsOf(lengths, context.random) },
          ...lengths.map((length) => ({
            ...rowsOf(context, length),
            tuning,
            stage: length > chunk ? 'divide' : 'subdivide',
          })),
        ]);
      },

      // The long one has about as many parts as ranges, so about half of them overflow.
      'parts that overflow': (context, variant) => {
        const capacity = capacityOf(context.shape);
        const tuning = { ...inBuckets(context.shape), partsPerRange: 1 };
        const shared = {
          tuning,
          stage: 'merge',
          ...offsetsOf([3 * capacity, 127 * capacity, 9], context.random),
        };
        return run(
          context,
          variant,
          ['mixed', '17 distinct'].map((label) => ({ ...shared, label, keys: DISTRIBUTIONS[label] })),
        );
      },

      'the most buckets and parts': (context, variant) => {
        const { shape, random } = context;
        const shared = { tuning: inBuckets(shape), stage: 'divide' };
        const [chunk, maxCount] = [chunkOf(shape), 2 ** 14 * capacityOf(shape)];
        return run(context, variant, [
          { ...shared, label: 'buckets', keys: distinct(99), ...offsetsOf([5, 255 * chunk + 1], random) },
          {
            ...shared,
            label: 'parts',
            maxCount,
            ...offsetsOf([2 * chunk, (maxCount >> 8) + 9 * chunk], random),
          },
        ]);
      },
    },
    only('int32-pairs', 'float64-keys'),
  ),

  ...casesOf(
    'defaults',
    {
      // A case for each, as each compiles a large kernel.
      ...Object.fromEntries(
        [8, 2048, 16_384].map((rowLength) => [
          `rows of ${rowLength}`,
          (context: Context, variant: Variant) =>
            run(context, variant, [{ rowLength, count: 2 ** 15, tuning: undefined }]),
        ]),
      ),

      segments: (context, variant) => {
        const { random } = context;
        const trials = ['log-normal', 'power law'].map((label) => ({
          label,
          ...offsetsOf(LAYOUTS[label](3000, random), random),
          tuning: undefined,
        }));
        return run(context, variant, trials);
      },

      'segments, in buckets': (context, variant) => {
        const lengths = [...LAYOUTS['log-normal'](9000, context.random), 200_000];
        const own = { label: 'and a huge one', maxCount: 2 ** 20, tuning: undefined, stage: 'divide' };
        return run(context, variant, [{ ...own, ...offsetsOf(lengths, context.random) }]);
      },
    },
    only('float32-pairs'),
  ),

  // Enough workgroups to run at once, so that races show.
  ...casesOf(
    'hardware',
    {
      'rows and segments': (context, variant) => {
        const { random } = context;
        const rows = [8, 32, 100, 2048, 5000, 2 ** 19].map((rowLength) => ({
          rowLength,
          count: 2 ** 20 - (2 ** 20 % rowLength),
        }));
        const segments = Object.entries(LAYOUTS).map(([label, layout]) => {
          const lengths = [3840, 3840, 3840, 3840, 3000, 500].flatMap((size) => layout(size, random));
          return { label, maxCount: 2 ** 21, ...offsetsOf(lengths, random) };
        });
        const huge = ['normal', '17 distinct', 'sorted'].map((label) => ({
          label,
          keys: DISTRIBUTIONS[label],
          ...offsetsOf([9, 2 ** 21, 5000, 300_000, 60_000], random),
        }));
        return run(
          context,
          variant,
          [...rows, ...segments, ...huge].map((trial) => ({ ...trial, tuning: undefined })),
        );
      },
    },
    only('float32-pairs', 'int64-pairs'),
  ),
];
