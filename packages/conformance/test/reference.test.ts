import { expect, test } from 'vitest';
import { referenceOrder } from '../dist/reference.js';

const orderOf = (keys, ordering?) => [...referenceOrder(keys, ordering)];

test('floats order with -0 before +0, and NaNs last and tied in both directions', () => {
  // -NaN, +0, 1, -0, NaN with a payload, -Infinity, +0
  const patterns = [0xffc00000, 0, 0x3f800000, 0x80000000, 0x7f800001, 0xff800000, 0];
  const keys = new Float32Array(Uint32Array.from(patterns).buffer);
  expect(orderOf(keys)).toEqual([5, 3, 1, 6, 2, 0, 4]);
  expect(orderOf(keys, { order: 'descending' })).toEqual([2, 1, 6, 3, 5, 0, 4]);
});

test('64-bit integers order exactly, past the precision of a double', () => {
  const big = 2n ** 62n;
  expect(orderOf(BigInt64Array.of(big + 1n, -big, big, -big - 1n, -1n, big))).toEqual([3, 1, 4, 2, 5, 0]);
  expect(orderOf(BigUint64Array.of(2n ** 64n - 1n, 2n ** 64n - 2n, 0n))).toEqual([2, 1, 0]);
});

test('top bits cut floats toward zero and integers downward, and a NaN stays last', () => {
  // A NaN whose top bits are those of infinity, Infinity, 1.75, 1.5, -1.5, -1.75
  const patterns = [0x7f800001, 0x7f800000, 0x3fe00000, 0x3fc00000, 0xbfc00000, 0xbfe00000];
  const keys = new Float32Array(Uint32Array.from(patterns).buffer);
  expect(orderOf(keys, { bits: [22, 32] })).toEqual([4, 5, 2, 3, 1, 0]);
  expect(orderOf(keys, { bits: [22, 32], order: 'descending' })).toEqual([1, 2, 3, 4, 5, 0]);
  expect(orderOf(Int32Array.of(15, 0, -1, -16, -17), { bits: [4, 32] })).toEqual([4, 2, 3, 0, 1]);
});

test('bits outside the range do not order keys', () => {
  const keys = Uint32Array.of(0xf1f, 0x020, 0x010, 0xf0f);
  expect(orderOf(keys, { bits: [4, 8] })).toEqual([3, 0, 2, 1]);
  expect(orderOf(keys, { bits: [4, 8], order: 'descending' })).toEqual([1, 0, 2, 3]);
});
