import type {
  AnyKeyArray,
  ArgsortOptions,
  KeyArray,
  KeyType,
  SortOptions,
  TopKOptions,
  TopKResult,
  ValueArray,
} from '@vrdx/core';
import type { Case } from '../case.js';
import { type Codes, expect, expectRefusal, expectWords, type Mentions, within } from '../expect.js';
import { ARRAYS, DISTRIBUTIONS, edges, mixed } from '../keys.js';
import { LAYOUTS, offsetsOf } from '../layouts.js';
import type { Random } from '../random.js';
import { gather, indicesOf, referenceOrder, wordsOf } from '../reference.js';
import { VARIANTS, type Variant } from '../variants.js';
import { NARROW_HOST_CASES } from './host-narrow.js';
import { TOP_K_TOPICS } from './host-top-k.js';

/** The host-array functions of any backend, with the device filled in. */
export interface HostSorts {
  sort(keys: AnyKeyArray, options?: SortOptions): unknown;
  argsort(keys: AnyKeyArray, options?: ArgsortOptions): Uint32Array | Promise<Uint32Array>;
  topK<Keys extends AnyKeyArray>(keys: Keys, options: TopKOptions): Promise<TopKResult<Keys>>;
}

export interface HostContext {
  readonly host: HostSorts;
  readonly random: Random;
}

type Memory = ArrayBufferConstructor | SharedArrayBufferConstructor;

/** A copy in the middle of a larger buffer, and a check that the rest of that buffer stays as it is. */
function embed<T extends KeyArray>(array: T, random: Random, memory?: Memory): [T, () => void] {
  const margin = memory ? 6 : 0;
  const all = new Uint32Array(new (memory ?? ArrayBuffer)(array.byteLength + 8 * margin));
  const noise = random.words(margin);
  all.set(noise);
  all.set(wordsOf(array), margin);
  all.set(noise, all.length - margin);
  const View = array.constructor as new (buffer: ArrayBufferLike, offset: number, length: number) => T;
  const expectMarginsKept = (): void => {
    expectWords(all.subarray(0, margin), noise, 'memory before the view');
    expectWords(all.subarray(all.length - margin), noise, 'memory after the view');
  };
  return [new View(all.buffer, 4 * margin, array.length), expectMarginsKept];
}

interface HostTrial extends ArgsortOptions {
  readonly values: 'none' | 'u32' | 'indices';
  readonly memory?: Memory;
}

export function expectHostSort(
  { host, random }: HostContext,
  input: KeyArray,
  trial: HostTrial,
): Promise<void> {
  const { values: _, memory, ...options } = trial;
  const label = `${input.length} of ${input.constructor.name} ${JSON.stringify({ ...trial, memory: memory?.name, segments: trial.segments?.length })}`;
  return within(label, async () => {
    const expected = referenceOrder(input, trial);
    const width = input.BYTES_PER_ELEMENT / 4;
    const [keys, expectKeyMargins] = embed(input, random, memory);
    if (trial.values === 'indices') {
      const found = await host.argsort(keys, options);
      expect(found instanceof Uint32Array, 'argsort gave no Uint32Array');
      expectWords(found, indicesOf(expected, trial), 'indices');
      expectWords(wordsOf(keys), wordsOf(input), 'the keys after argsort', width);
    } else {
      const carried = mixed(random.pick(['u32', 'i32', 'f32'] as const), input.length, random) as ValueArray;
      const [values, expectValueMargins] = embed(carried, random, memory);
      await host.sort(keys, { ...options, ...(trial.values === 'u32' && { values }) });
      expectWords(wordsOf(keys), gather(input, expected), 'keys', width);
      if (trial.values === 'u32') expectWords(wordsOf(values), gather(carried, expected), 'values');
      expectValueMargins();
    }
    expectKeyMargins();
  });
}

const TOPICS: Record<string, (context: HostContext, variant: Variant) => Promise<void>> = {
  'every type and order, from empty up': async (context, { flavours }) => {
    for (const { keyType, ...flavour } of flavours) {
      for (const count of [0, 1, 2, 33, 1000]) {
        await expectHostSort(context, mixed(keyType, count, context.random), flavour);
      }
    }
  },

  distributions: async (context, { flavours }) => {
    for (const [name, distribution] of Object.entries(DISTRIBUTIONS)) {
      const { keyType, ...flavour } = context.random.pick(flavours);
      const keys = distribution(keyType, context.random.pick([200, 1500, 4000]), context.random);
      await within(name, () => expectHostSort(context, keys, flavour));
    }
  },

  'subarrays and shared memory': async (context, { flavours }) => {
    // A page has SharedArrayBuffer only when it is cross-origin isolated.
    for (const memory of [ArrayBuffer, globalThis.SharedArrayBuffer ?? ArrayBuffer]) {
      for (const { keyType, ...flavour } of flavours) {
        await expectHostSort(context, mixed(keyType, 501, context.random), { ...flavour, memory });
      }
    }
  },

  rows: async (context, { flavours }) => {
    for (const [rows, rowLength] of [
      [0, 5],
      [1, 40],
      [700, 1],
      [2500, 7],
      [9, 300],
      [2, 17_000],
    ]) {
      const { keyType, ...flavour } = context.random.pick(flavours);
      const keys = mixed(keyType, rows * rowLength, context.random);
      await expectHostSort(context, keys, { ...flavour, rowLength, memory: ArrayBuffer });
    }
  },

  segments: async (context, { flavours }) => {
    const { random } = context;
    for (const [name, layout] of Object.entries(LAYOUTS)) {
      const { keyType, ...flavour } = random.pick(flavours);
      const { segments, count } = offsetsOf(layout(random.pick([300, 2000]), random), random);
      const trial = { ...flavour, segments, memory: ArrayBuffer };
      await within(name, () => expectHostSort(context, mixed(keyType, count, random), trial));
    }
  },

  'concurrent calls': async (context, { flavours }) => {
    const calls = [3000, 10, 3000, 700, 0, 1500, 700, 3001].map((count, i) => {
      const { keyType, ...flavour } = flavours[i % flavours.length];
      return expectHostSort(context, mixed(keyType, count, context.random), flavour);
    });
    await Promise.all(calls);
  },
};

async function bitRanges(context: HostContext, { flavours, width }: Variant): Promise<void> {
  for (const bits of [
    [0, 1],
    [5, 22],
    [width / 2 - 3, width],
    [0, width],
  ] as const) {
    const { values, order } = context.random.pick(flavours);
    await expectHostSort(context, mixed(`u${width}`, 900, context.random), { values, order, bits });
  }
}

async function topBits(context: HostContext, { flavours, width }: Variant): Promise<void> {
  for (const { keyType, ...flavour } of flavours) {
    for (const top of [1, 9, 12, 20, width - 1]) {
      const bits = [width - top, width] as const;
      await expectHostSort(context, mixed(keyType, 900, context.random), { ...flavour, bits });
    }
  }
}

async function agreesWithBuiltIn({ host, random }: HostContext, { flavours }: Variant): Promise<void> {
  for (const { keyType } of flavours.filter(({ order }) => order === 'ascending')) {
    const keys = edges(keyType, 700, random);
    const builtIn = keys.slice().sort();
    await host.sort(keys);
    expect(
      [...keys].every((key, i) => Object.is(key, builtIn[i])),
      `${keyType} differs from TypedArray.prototype.sort`,
    );
  }
}

async function refusesBadInput({ host, random }: HostContext): Promise<void> {
  const memory = random.words(64);
  const original = memory.slice();
  const keys = memory.subarray(0, 20);
  const as = (type: KeyType): KeyArray => new ARRAYS[type](memory.buffer as ArrayBuffer, 0, 10);
  const refusals: [label: string, keys: unknown, options: object, codes: Codes, mentions?: Mentions][] = [
    ['a plain array', [3, 1, 2], {}, 'INVALID_ARGUMENT'],
    ['no keys', undefined, {}, 'INVALID_ARGUMENT'],
    ['a DataView', new DataView(memory.buffer), {}, 'INVALID_ARGUMENT'],
    ['an unknown order', keys, { order: 'up' }, 'INVALID_OPTION', ['up', 'ascending', 'descending']],
    ['low bits of floats', as('f32'), { bits: [0, 8] }, 'INVALID_OPTION', ['bits']],
    ['low bits of signed keys', as('i64'), { bits: [0, 8] }, 'INVALID_OPTION', ['bits']],
    ['bits past the key', keys, { bits: [0, 33] }, 'INVALID_OPTION', ['33']],
    ['reversed bits', keys, { bits: [9, 4] }, 'INVALID_OPTION', ['bits']],
    ['a rowLength of 0', keys, { rowLength: 0 }, 'INVALID_OPTION', ['rowLength is 0']],
    ['a fractional rowLength', keys, { rowLength: 2.5 }, 'INVALID_OPTION', [2.5]],
    ['a partial row', keys, { rowLength: 7 }, 'LENGTH_MISMATCH', [20, 7]],
    ['a row longer than the keys', keys, { rowLength: 40 }, 'LENGTH_MISMATCH', [20, 40]],
    ['rows and segments', keys, { rowLength: 5, segments: Uint32Array.of(0, 20) }, 'INVALID_OPTION'],
    ['offsets in a plain array', keys, { segments: [0, 20] }, 'INVALID_ARGUMENT', ['Uint32Array']],
    ['no offsets', keys, { segments: new Uint32Array() }, 'INVALID_ARGUMENT', ['empty']],
    [
      'offsets that decrease',
      keys,
      { segments: Uint32Array.of(0, 13, 12) },
      'INVALID_ARGUMENT',
      ['[2] is 12', 13],
    ],
    ['an offset past the keys', keys, { segments: Uint32Array.of(0, 9, 21) }, 'INVALID_ARGUMENT', [21, 20]],
    ['too few values', keys, { values: memory.subarray(30, 49) }, 'LENGTH_MISMATCH', [19, 20]],
    ['too many values', keys, { values: memory.subarray(30, 51) }, 'LENGTH_MISMATCH', [21, 20]],
    ['64-bit values', keys, { values: new Float64Array(20) }, ['INVALID_ARGUMENT', 'INVALID_OPTION']],
    ['16-bit values', keys, { values: new Uint16Array(20) }, 'INVALID_ARGUMENT', ['Uint16Array']],
    ['values in a plain array', keys, { values: Array(20).fill(0) }, ['INVALID_ARGUMENT', 'INVALID_OPTION']],
    ['values that overlap the keys', keys, { values: memory.subarray(19, 39) }, 'OVERLAPPING_BUFFERS'],
  ];
  for (const [label, badKeys, options, codes, mentions] of refusals) {
    const calls = 'values' in options ? [host.sort] : [host.sort, host.argsort];
    for (const call of calls) {
      await within(label, () =>
        expectRefusal(() => call(badKeys as never, options as never), codes, mentions),
      );
      expectWords(memory, original, `the arrays after ${label}`);
    }
  }
}

function hostCasesOf(variant: Variant): Case<HostContext>[] {
  const topics = {
    ...TOPICS,
    ...(variant.name.endsWith('pairs') && TOP_K_TOPICS),
    'top bits': topBits,
    ...(!variant.float && { 'bit ranges': bitRanges }),
    ...(variant.name.endsWith('keys') && { 'agrees with TypedArray.prototype.sort': agreesWithBuiltIn }),
    ...(variant.name === 'int32-pairs' && { 'bad input': refusesBadInput }),
  };
  return Object.entries(topics).map(([topic, run]) => ({
    name: `host/${variant.name}/${topic}`,
    run: (context) => run(context, variant),
  }));
}

export const HOST_CASES: readonly Case<HostContext>[] = [
  ...VARIANTS.flatMap(hostCasesOf),
  ...NARROW_HOST_CASES,
];
