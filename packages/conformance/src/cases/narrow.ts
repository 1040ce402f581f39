import type { NarrowKeyType, SelectorOptions, SorterOptions, Tuning } from '@vrdx/core';
import { createSorterOn, createTopKOn, NEVER } from '@vrdx/core/internal';
import { type Counted, checkCall, everyWay, type Operand, withRunner } from '../around/call.js';
import { type Case, type Context, casesOf, only } from '../case.js';
import { expectRefusal, within } from '../expect.js';
import { LAYOUTS, offsetsOf } from '../layouts.js';
import { numbersOf, PATTERNS, patternsOf, pickAll } from '../narrow.js';
import { adaptive, around, capacityOf, plain, skipping, spineless, tileOf } from '../paths.js';
import { gather, indicesOf, referenceOrder, referenceTop } from '../reference.js';
import type { Variant } from '../variants.js';

/** Each runs beside the 32-bit variant whose kernels its rows and segments share. */
const TYPES: Readonly<Record<string, readonly NarrowKeyType[]>> = {
  'int32-pairs': ['u16', 'i16'],
  'float32-pairs': ['f16'],
  'float32-keys': ['bf16'],
};

const flavoursOf = ({ name, flavours }: Variant) =>
  flavours.map((flavour) => ({ ...flavour, keyType: TYPES[name][Number(flavour.keyType === 'i32')] }));

/** Packed keys, before and after. Past an odd number of them, the rest of the word has to stay. */
function packed(room: number, before: Uint16Array, after: Uint16Array): Operand {
  const wordsOf = (patterns: Uint16Array) =>
    Array.from(
      { length: Math.ceil(patterns.length / 2) },
      (_, i) => patterns[2 * i] + 0x10000 * (patterns[2 * i + 1] ?? 0xa5c3),
    );
  return { room: Math.ceil(room / 2), data: wordsOf(before), result: wordsOf(after) };
}

type Options = SorterOptions & { readonly keyType: NarrowKeyType };
type Call = Counted & { readonly next?: typeof PATTERNS.mixed; readonly segments?: Uint32Array };

function checkSorts(context: Context, options: Options, calls: readonly Call[]): Promise<void> {
  const { random } = context;
  const { keyType, order, bits, rowLength, keepKeys } = options;
  return withRunner(createSorterOn, context, options, async (sorter) => {
    for (const { next, segments, ...counted } of calls) {
      const { count, room } = counted;
      const keys = patternsOf(keyType, count, random, next);
      const positions = referenceOrder(numbersOf(keyType, keys, bits), { order, rowLength, segments });
      const carried = random.words(count);
      const result = options.values === 'u32' ? gather(carried, positions) : indicesOf(positions, options);
      await checkCall(context, sorter, counted, {
        keys: packed(room, keys, keepKeys ? keys : pickAll(keys, positions)),
        values: options.values === 'none' ? undefined : { room, data: carried, result },
        segments: segments && { room: segments.length, data: segments, result: segments },
        segmentCount: segments && { room: 1, data: [segments.length - 1], word: true },
      });
    }
  });
}

/** With an odd `maxCount`, which ends in a partial tile. */
async function sortsWhole(
  context: Context,
  variant: Variant,
  tuning: Tuning,
  keepKeys = false,
): Promise<void> {
  const tile = tileOf(context.shape);
  const maxCount = 3 * tile + 77;
  const calls = [
    ...everyWay([0, 1, 2, 3, ...around(tile), maxCount - 1], maxCount),
    ...Object.values(PATTERNS).map((next) => ({ count: maxCount, room: maxCount, next })),
  ];
  for (const flavour of flavoursOf(variant)) {
    await checkSorts(context, { ...flavour, maxCount, tuning, keepKeys }, calls);
  }
}

async function sortsBits(context: Context, variant: Variant): Promise<void> {
  const maxCount = 2 * tileOf(context.shape) + 5;
  for (const flavour of flavoursOf(variant)) {
    const ends = flavour.keyType === 'u16' ? [16, 12, 1] : [16];
    for (const end of ends) {
      for (const start of [0, 3, 6, 7, 8, 10, 11, 15].filter((each) => each < end)) {
        const tuning = context.random.pick([plain, skipping])(context.shape);
        const options = { ...flavour, maxCount, tuning, bits: [start, end] } as const;
        await checkSorts(context, options, everyWay([], maxCount));
      }
    }
  }
}

async function sortsDivided(context: Context, variant: Variant): Promise<void> {
  const { shape, random } = context;
  const flavourOf = () => {
    const flavour = random.pick(flavoursOf(variant));
    const bits = random.pick([undefined, [9, 16] as const]);
    return { ...flavour, tuning: shape, bits, keepKeys: flavour.values !== 'none' && !random.below(3) };
  };
  for (const [rows, rowLength] of [
    [301, 7],
    [9, 101],
    [3, capacityOf(shape) + 3],
  ]) {
    const maxCount = rows * rowLength;
    await checkSorts(
      context,
      { ...flavourOf(), maxCount, rowLength },
      everyWay([0, 2 * rowLength], maxCount),
    );
  }
  for (const layout of Object.values(LAYOUTS)) {
    const { segments, count } = offsetsOf(layout(capacityOf(shape), random), random);
    const options = { ...flavourOf(), maxCount: count + 3, maxSegments: segments.length - 1 };
    const calls = [
      { count, room: count, segments },
      { count, gpuCount: count, room: count + 3, segments },
    ];
    await checkSorts(context, options, calls);
  }
}

function checkSelections(
  context: Context,
  options: SelectorOptions & { keyType: NarrowKeyType },
  calls: Counted[],
) {
  const { random } = context;
  const { keyType, k, rowLength } = options;
  return withRunner(createTopKOn, context, options, async (selector) => {
    for (const counted of calls) {
      const keys = patternsOf(keyType, counted.count, random, random.pick([PATTERNS.mixed, PATTERNS.edges]));
      const positions = referenceTop(numbersOf(keyType, keys), options);
      const room = rowLength ? (counted.room / rowLength) * k : k;
      const outputKeys = packed(
        room,
        patternsOf(keyType, positions.length, random),
        pickAll(keys, positions),
      );
      const outputIndices = { room, result: indicesOf(positions, options) };
      for (const outputs of [{ outputKeys, outputIndices }, { outputKeys }, { outputIndices }]) {
        await checkCall(context, selector, counted, { keys: packed(counted.room, keys, keys), ...outputs });
      }
    }
  });
}

async function selects(context: Context, variant: Variant): Promise<void> {
  // Directly, by chunks, by heats, and through the leaders of groups.
  for (const [length, k, groupsFrom, selectUpTo] of [
    [251, 1, NEVER, NEVER],
    [251, 251, NEVER, NEVER],
    [2003, 150, NEVER, 256],
    [2003, 40, NEVER, 256],
    [4001, 11, 0, NEVER],
  ]) {
    const flavourOf = () => {
      const { keyType, order } = context.random.pick(flavoursOf(variant));
      return { keyType, order, k, tuning: { ...context.shape, groupsFrom, selectUpTo } };
    };
    const few = { count: 5, gpuCount: 5, room: length };
    await checkSelections(context, { ...flavourOf(), maxCount: length }, [
      ...everyWay([length], length),
      few,
    ]);
    const rows = { ...flavourOf(), maxCount: 3 * length, rowLength: length };
    await checkSelections(context, rows, everyWay([length], 3 * length));
  }
}

async function refusesBadCalls({ backend, shape }: Context): Promise<void> {
  const base = { keyType: 'u16', maxCount: 9, values: 'u32', tuning: plain(shape) } as const;
  for (const [change, mentions] of [
    [{ bits: [0, 17] }, [17, 16]],
    [{ keyType: 'bf16', bits: [0, 8] }, ['bits', 16]],
    [{ keyType: 'f16', bits: [16, 32] }, ['bits', 16]],
  ] as const) {
    await within(JSON.stringify(change), () =>
      expectRefusal(() => createSorterOn(backend, { ...base, ...change }), 'INVALID_OPTION', mentions),
    );
  }
  const sorter = await createSorterOn(backend, base);
  const [keys, values] = await Promise.all([16, 36].map((size) => backend.createBuffer(size)));
  const encode = () => sorter.encode(backend.createEncoder(), { keys, values, count: 9 });
  await expectRefusal(encode, 'BUFFER_TOO_SMALL', ['keys', 20, 16]);
  for (const each of [keys, values, sorter]) each.destroy();
}

export const narrowCases: Case[] = [
  ...casesOf(
    'narrow',
    {
      'plain passes': (context, variant) => sortsWhole(context, variant, plain(context.shape)),
      // Two digits are too few for the adaptive sort.
      'skipping passes': (context, variant) => sortsWhole(context, variant, adaptive(context.shape)),
      'bit ranges': sortsBits,
      'rows and segments': sortsDivided,
    },
    only(...Object.keys(TYPES)),
  ),
  ...casesOf('narrow', { 'bad input': refusesBadCalls }, only('int32-pairs')),
  ...casesOf('narrow', { 'top-k': selects }, only('int32-pairs', 'float32-pairs')),
  ...casesOf(
    'narrow',
    {
      'kept keys, with no spine': (context, variant) =>
        sortsWhole(
          context,
          variant,
          { ...spineless(context.shape), skipFrom: 2 * tileOf(context.shape) },
          true,
        ),
    },
    only('float32-pairs'),
  ),
];
