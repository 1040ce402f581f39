import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { loadScene } from '../src/demo/files/load.ts';
import { asPly, asSplat, asSpz, type Splat } from './scenes.ts';

const MOST = 100_000;
const splatsOf = (length: number): Splat[] =>
  Array.from({ length }, (_, i) => ({
    center: [i % 100, 1 + (i % 7), -(i % 13)],
    scale: [2, 0.5, 1],
    turn: Math.PI / 6,
    color: [0.2, 0.4, 1, 0.8],
  }));
const few = splatsOf(300);
const load = (name: string, bytes: Uint8Array | string, report = (_: number) => {}) =>
  loadScene(new File([bytes], name), MOST, report);
const edited = (bytes: Buffer, from: string | RegExp, to: string) =>
  Buffer.from(bytes.toString('latin1').replace(from, to), 'latin1');

test.for([
  ['a.splat', asSplat, -1],
  ['little-endian.PLY', asPly, -1],
  ['big-endian.ply', (splats) => asPly(splats, 'binary_big_endian'), -1],
  ['windows.ply', (splats) => asPly(splats, undefined, '\r\n'), -1],
  ['ascii.ply', (splats) => asPly(splats, 'ascii', '\r\n'), -1],
  [
    'camera.ply',
    (splats) => edited(asPly(splats), 'end_header', 'element camera 0\nproperty int id\n$&'),
    -1,
  ],
  ['a.spz', asSpz, 1],
])('%s gives every splat, and its progress', async ([name, write, up]) => {
  const given = splatsOf(40_000);
  const fractions = [];
  const { scene, damaged } = await load(name, write(given), (fraction) => fractions.push(fraction));
  expect([scene.splats.length, damaged, fractions.at(-1)]).toEqual([10 * given.length, 0, 1]);
  expect(fractions.length > 1).toBe(name !== 'a.spz');

  const misplaced = given.filter(({ center }, i) =>
    center.some((value, axis) => value !== (axis ? up : 1) * scene.splats[10 * i + axis]),
  );
  expect(misplaced).toEqual([]);
  const last = scene.splats.slice(-10);
  const color = [...new Uint8Array(last.buffer, 12, 4)];
  expect(color).toEqual([51, 102, 255, 204].map((value) => expect.closeTo(value, -0.5)));
  // Variances of 4 and 0.25, turned by 30 degrees.
  const covariance = [3.0625, up * 1.6238, 0, 1.1875, 0, 1];
  expect([...last.subarray(4)]).toEqual(covariance.map((value) => expect.closeTo(value, 0.7)));
  expect(Math.sign(scene.placement[5])).toBe(up);
});

test('a few splats with no finite place are left out, and counted', async () => {
  const { scene, damaged } = await load(
    'a.ply',
    asPly(few.with(7, { ...few[7], center: [0, Number.NaN, 0] })),
  );
  expect(damaged).toBe(1);
  expect([...scene.splats.subarray(70, 80)]).toEqual(Array(10).fill(0));
});

test.for([
  ['empty.ply', '', /empty/],
  ['notes.txt', 'Hello', /\.ply, \.splat or \.spz/],
  ['text.ply', 'Hello', /no PLY header/],
  ['text.spz', 'H', /no SPZ header/],
  ['text.splat', 'This line has thirty-two bytes.\n'.repeat(50), /damaged/],
  ['noise.splat', createHash('shake128', { outputLength: 32_000 }).digest(), /damaged/],
  ['zeros.splat', Buffer.alloc(320), /no splat that can be seen/],
  ['none.ply', asPly([]), /no splat that can be seen/],
  ['short.splat', asSplat(few).subarray(0, -5), /cut short/],
  ['short.ply', asPly(few).subarray(0, -5), /cut short/],
  ['short-ascii.ply', asPly(few, 'ascii').subarray(0, -50), /cut short/],
  ['short.spz', asSpz(few).subarray(0, -200), /damaged|cannot be decoded/],
  ['miscounted.spz', asSpz(few, 301), /cannot be decoded: Invalid SPZ byte length/],
  ['mesh.ply', edited(asPly(few), 'f_dc_0', 'red'), /no f_dc_0, so they are not Gaussian splats/],
  ['list.ply', edited(asPly(few), 'float nx', 'list uchar int nx'), /type list/],
  ['negative.ply', edited(asPly(few), 'vertex 300', 'vertex -1'), /list of vertices/],
  ['packed.ply', edited(asPly(few), 'element vertex', 'element chunk 2\n$&'), /compressed PLY/],
  ['huge.ply', edited(asPly(few), 'vertex 300', 'vertex 9000000000'), /9,000,000,000 splats.* 100,000/],
  ['huge.splat', Buffer.alloc(32 * MOST + 32), /100,001 splats.* 100,000/],
  ['huge.spz', asSpz(few, 2 ** 32 - 1), /4,294,967,295 splats/],
])('%s is refused, with the cause', async ([name, bytes, cause]) => {
  await expect(load(name, bytes)).rejects.toThrow(cause);
});
