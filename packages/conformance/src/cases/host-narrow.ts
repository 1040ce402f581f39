import type { ArgsortOptions, NarrowKeyArray } from '@vrdx/core';
import type { Case } from '../case.js';
import { expect, expectRefusal, expectWords, within } from '../expect.js';
import { type NarrowType, narrowWidth, numbersOf, patternsOf, pickAll } from '../narrow.js';
import { gather, indicesOf, referenceOrder, referenceTop } from '../reference.js';
import type { HostContext } from './host.js';

type Constructor = new (buffer: ArrayBuffer, offset: number, length: number) => NarrowKeyArray;
type Kind = readonly [type: NarrowType, Type: Constructor, keyType?: ArgsortOptions['keyType']];

const INTEGERS: readonly Kind[] = [
  ['u8', Uint8Array],
  ['u8', Uint8ClampedArray],
  ['i8', Int8Array],
  ['u16', Uint16Array],
  ['i16', Int16Array, 'i16'],
];
/** Node 20 has none. */
const Float16: Constructor | undefined = Reflect.get(globalThis, 'Float16Array');
const FLOATS: readonly Kind[] = [
  ['f16', Uint16Array, 'f16'],
  ['bf16', Uint16Array, 'bf16'],
  ...(Float16 ? [['f16', Float16] as const] : []),
];

function bitsOf({ buffer, byteOffset, length, BYTES_PER_ELEMENT }: NarrowKeyArray) {
  const Bits = BYTES_PER_ELEMENT === 1 ? Uint8Array : Uint16Array;
  return new Bits(buffer as ArrayBuffer, byteOffset, length);
}

const expectPatterns = (found: ArrayLike<number>, expected: ArrayLike<number>, what: string): void =>
  expectWords(Uint32Array.from(found), Uint32Array.from(expected), what);

/** Calls each function on a view that starts inside a word, and has one more key on each side. */
async function checkCalls({ host, random }: HostContext, kind: Kind, count: number, given: ArgsortOptions) {
  const [type, Type, keyType] = kind;
  const options = { ...given, keyType, order: random.pick(['ascending', 'descending'] as const) };
  const { bits, segments, ...ordering } = options;
  const bytes = narrowWidth(type) / 8;
  const memory = new ArrayBuffer((count + 2) * bytes);
  const [all, keys] = [bitsOf(new Type(memory, 0, count + 2)), new Type(memory, bytes, count)];
  const before = patternsOf(type, count + 2, random);
  const input = before.subarray(1, -1);
  const numbers = numbersOf(type, input, bits);
  const positions = referenceOrder(numbers, { ...ordering, segments });
  all.set(before);

  expectWords(await host.argsort(keys, options), indicesOf(positions, options), 'indices');
  if (!bits && !segments) {
    const top = { ...ordering, k: Math.min(5, count) };
    const [found, best] = [await host.topK(keys, top), referenceTop(numbers, top)];
    expect(found.keys instanceof Type, `the top keys are no ${Type.name}`);
    expectWords(found.indices, indicesOf(best, top), 'the top indices');
    expectPatterns(bitsOf(found.keys), pickAll(input, best), 'the top keys');
  }
  expectPatterns(all, before, 'the keys that were only read');

  const carried = random.words(count);
  const values = random.below(3) ? carried.slice() : undefined;
  await host.sort(keys, { ...options, values });
  expectPatterns(all, [before[0], ...pickAll(input, positions), before[count + 1]], 'keys');
  if (values) expectWords(values, gather(carried, positions), 'values');
}

async function checkKinds(context: HostContext, kinds: readonly Kind[]): Promise<void> {
  for (const kind of kinds) {
    const [type, { name }] = kind;
    const width = narrowWidth(type);
    const calls: [count: number, ArgsortOptions][] = [
      [0, {}],
      [1, {}],
      [302, {}],
      [4001, {}],
      [901, { bits: [3, type.startsWith('u') ? width - 2 : width] }],
      [901, { bits: [width - 2, width] }],
      [33 * 41, { rowLength: 41 }],
      [901, { segments: Uint32Array.of(3, 4, 4, 77, 898) }],
    ];
    for (const [count, options] of calls) {
      const label = `${count} ${type} in a ${name} ${JSON.stringify(options)}`;
      await within(label, () => checkCalls(context, kind, count, options));
    }
  }
}

async function refusesBadInput({ host }: HostContext): Promise<void> {
  for (const [keys, options, mentions] of [
    [Int16Array.of(2, 1), { keyType: 'f16' }, ['Int16Array', 'f16', 'i16']],
    [Uint16Array.of(2, 1), { keyType: 'u32' }, ['Uint16Array', 'u32', 'bf16']],
    [Float32Array.of(2, 1), { keyType: 'bf16' }, ['Float32Array', 'bf16']],
    [Uint8Array.of(2, 1), { keyType: 'u16' }, ['u16', '8-bit']],
    [Uint8Array.of(2, 1), { bits: [0, 9] }, [9, 8]],
    [Int8Array.of(2, 1), { bits: [0, 4] }, ['bits', 8]],
  ] as const) {
    await within(JSON.stringify(options), () =>
      expectRefusal(() => host.sort(keys, options), 'INVALID_OPTION', mentions),
    );
    expectPatterns(keys, [2, 1], 'the refused keys');
  }
}

export const NARROW_HOST_CASES: readonly Case<HostContext>[] = [
  { name: 'host/int32-pairs/narrow keys', run: (context) => checkKinds(context, INTEGERS) },
  { name: 'host/float32-pairs/narrow keys', run: (context) => checkKinds(context, FLOATS) },
  { name: 'host/int32-pairs/bad narrow keys', run: refusesBadInput },
];
