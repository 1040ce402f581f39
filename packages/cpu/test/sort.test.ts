import { argsort, sort } from '@vrdx/cpu';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const TYPES = [Uint32Array, Int32Array, Float32Array, BigUint64Array, BigInt64Array, Float64Array];
const ORDERS = ['ascending', 'descending'] as const;

/** Words that make zeros, infinities, NaNs and extremes of every type. */
const EDGES = [0, 1, 0x7f800000, 0x7f800001, 0x7fc00000, 0x7ff00000, 0x7ff80000, 0x7fffffff].flatMap(
  (word) => [word, (word | 0x80000000) >>> 0],
);
const anyWord = fc.noBias(fc.integer({ min: 0, max: 0xffffffff }));
const wordKinds = [
  anyWord,
  fc.constantFrom(...EDGES),
  fc.nat(3000),
  fc.oneof(anyWord, fc.constantFrom(...EDGES)),
];

const wordsOf = (array) => new Uint32Array(array.buffer, array.byteOffset, array.byteLength / 4);

function keysOf(Type) {
  const stride = Type.BYTES_PER_ELEMENT / 4;
  return fc
    .oneof(...wordKinds.map((word) => fc.array(word, { maxLength: 200, size: 'max' })))
    .map((words) => new Type(Uint32Array.from(words).buffer, 0, Math.floor(words.length / stride)));
}

/** A comparison sort on the keys' values, which shares nothing with the radix sort. */
function referenceOrder(keys, { order, bits }) {
  const field = (key) => (bits ? BigInt.asUintN(bits[1] - bits[0], BigInt(key) >> BigInt(bits[0])) : key);
  const fields = Array.from(keys, field);
  const less = (a, b) => a < b || (Object.is(a, -0) && Object.is(b, 0));
  const sign = order === 'descending' ? -1 : 1;
  return Uint32Array.from(
    [...fields.keys()].sort((i, j) => {
      const [a, b] = [fields[i], fields[j]];
      if (Number.isNaN(a) || Number.isNaN(b)) return Number(Number.isNaN(a)) - Number(Number.isNaN(b));
      return sign * (Number(less(b, a)) - Number(less(a, b)));
    }),
  );
}

async function expectSameAsReference(keys, options) {
  const stride = keys.BYTES_PER_ELEMENT / 4;
  const before = wordsOf(keys).slice();
  const order = referenceOrder(keys, options);
  const sorted = before.map((_, at) => before[order[Math.floor(at / stride)] * stride + (at % stride)]);

  expect((await argsort(keys, options)).join()).toBe(order.join());
  expect(wordsOf(keys).join()).toBe(before.join());

  await sort(keys, options);
  expect(wordsOf(keys).join()).toBe(sorted.join());

  // The values are signalling NaNs, which only a move of their bits keeps apart.
  const tag = (index) => 0x7f800001 + index;
  const values = new Float32Array(order.map((_, i) => tag(i)).buffer);
  wordsOf(keys).set(before);
  await sort(keys, { ...options, values });
  expect(wordsOf(keys).join()).toBe(sorted.join());
  expect(wordsOf(values).join()).toBe(order.map(tag).join());
}

describe.each(TYPES.map((Type) => [Type.name, Type]))('%s', (_, Type) => {
  test('sorts as the reference does, bit for bit', () =>
    fc.assert(
      fc.asyncProperty(keysOf(Type), fc.constantFrom(...ORDERS), (keys, order) =>
        expectSameAsReference(keys, { order }),
      ),
      { seed: 1, numRuns: 200 },
    ));

  test('sorts a view of shared memory as the built-in sort does, and nothing around it', async () => {
    const whole = new Type(new SharedArrayBuffer(100_000 * Type.BYTES_PER_ELEMENT));
    wordsOf(whole).set(wordsOf(whole).map((_, i) => Math.imul(i * i, 0x9e3779b1) >> (i % 7)));
    const expected = whole.slice();
    expected.subarray(3, -5).sort();
    await sort(whole.subarray(3, -5));
    expect(whole.findIndex((key, i) => !Object.is(key, expected[i]))).toBe(-1);
  });
});

test.each([Uint32Array, BigUint64Array].map((Type) => [Type.name, Type]))(
  '%s sorts by any range of bits',
  (_, Type) => {
    const bit = fc.noBias(fc.nat(Type.BYTES_PER_ELEMENT * 8));
    const range = fc
      .uniqueArray(bit, { minLength: 2, maxLength: 2 })
      .map((ends) => ends.sort((a, b) => a - b));
    return fc.assert(
      fc.asyncProperty(keysOf(Type), range, fc.constantFrom(...ORDERS), (keys, bits, order) =>
        expectSameAsReference(keys, { order, bits }),
      ),
      { seed: 2, numRuns: 400 },
    );
  },
);

test.each([
  ['INVALID_ARGUMENT', [2, 1], {}],
  ['INVALID_OPTION', Uint16Array.of(2, 1), { keyType: 'f32' }],
  ['INVALID_ARGUMENT', Uint32Array.of(2, 1), { values: new Float64Array(2) }],
  ['LENGTH_MISMATCH', Uint32Array.of(2, 1), { values: new Uint32Array(3) }],
  ['INVALID_OPTION', Uint32Array.of(2, 1), { order: 'up' }],
  ['INVALID_OPTION', Uint32Array.of(2, 1), { bits: [0, 33] }],
  ['INVALID_OPTION', Int32Array.of(2, 1), { bits: [0, 8] }],
])('rejects with %s and changes nothing (%#)', async (code, keys, options) => {
  await expect(sort(keys, options)).rejects.toMatchObject({ name: 'VrdxError', code });
  expect([...keys]).toEqual([2, 1]);
});

test('rejects values that overlap the keys', async () => {
  const words = Uint32Array.of(3, 2, 1);
  await expect(sort(words.subarray(1), { values: words.subarray(0, 2) })).rejects.toMatchObject({
    code: 'OVERLAPPING_BUFFERS',
  });
});
