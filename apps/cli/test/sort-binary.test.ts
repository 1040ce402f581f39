import { readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratch, vrdx } from './run.js';

function npy(descr, shape, data, version = 1) {
  const prefix = Buffer.alloc(version === 1 ? 10 : 12);
  const dictionary = `{'descr': ${descr}, 'fortran_order': False, 'shape': ${shape}, }`;
  const text = `${dictionary.padEnd(127 - prefix.length)}\n`;
  prefix.write(`\x93NUMPY${String.fromCharCode(version)}`, 'latin1');
  prefix.writeUInt16LE(text.length, 8);
  return Buffer.concat([prefix, Buffer.from(text), data]);
}

const bytesOf = (array) => Buffer.from(array.slice().buffer);

async function sortBytes(name, content, ...args) {
  const cwd = scratch();
  writeFileSync(join(cwd, name), content);
  const result = await vrdx(['sort', name, '-o', 'out', '--backend', 'cpu', ...args], { cwd });
  if (result.code === 0) return { ...result, bytes: readFileSync(join(cwd, 'out')) };
  expect(readdirSync(cwd)).toEqual([name]);
  return result;
}

const SAMPLES = [
  ['u32', 'u4', Uint32Array.of(0xffffffff, 256, 1, 0)],
  ['i32', 'i4', Int32Array.of(256, -1, 1, -(2 ** 31))],
  ['f32', 'f4', Float32Array.of(Number.NaN, 0, -0, -1.5)],
  ['u64', 'u8', BigUint64Array.of(2n ** 64n - 1n, 2n ** 32n, 1n, 256n)],
  ['i64', 'i8', BigInt64Array.of(2n ** 53n + 1n, 2n ** 53n, -1n, 1n)],
  ['f64', 'f8', Float64Array.of(Number.NaN, 1e300, -Infinity, 0.1)],
] as const;

describe('.npy', () => {
  test.each(SAMPLES)('%s keeps its version and byte order', async (_, code, keys) => {
    const swapped = (array) => (code[1] === '4' ? bytesOf(array).swap32() : bytesOf(array).swap64());
    const version = { u: 1, i: 2, f: 3 }[code[0]];
    for (const [mark, encode] of [
      ['<', bytesOf],
      ['>', swapped],
    ] as const) {
      const file = (array) => npy(`'${mark}${code}'`, '(4,)', encode(array), version);
      expect((await sortBytes('a.npy', file(keys))).bytes).toEqual(file(keys.toSorted()));
    }
  });

  test('--argsort writes uint32 positions', async () => {
    const { bytes } = await sortBytes(
      'a',
      npy("'<f8'", '(3L,)', bytesOf(Float64Array.of(2, 1, 2))),
      '--argsort',
    );
    expect(bytes).toEqual(npy("'<u4'", '(3,)', bytesOf(Uint32Array.of(1, 0, 2))));
  });

  test('an empty array', async () => {
    const empty = npy("'<i8'", '(0,)', Buffer.alloc(0));
    expect((await sortBytes('a.npy', empty)).bytes).toEqual(empty);
  });

  const good = npy("'<u4'", '(2,)', Buffer.alloc(8));
  test.each([
    [/byte 135: the file is truncated: 2 u32 keys take 8 bytes, and 7/, good.subarray(0, -1)],
    [/byte 50: the file is truncated inside its \.npy header/, good.subarray(0, 50)],
    [/byte 0: the file is truncated/, Buffer.alloc(0)],
    [/byte 136: there is more data after the array/, Buffer.concat([good, good])],
    [/byte 128: the file is truncated/, npy("'<u4'", '(999999999999,)', Buffer.alloc(0))],
    [/byte 0: it does not start as a \.npy file/, Buffer.from('1\n2\n')],
    [/byte 6: \.npy version 4\.0/, npy("'<u4'", '(2,)', Buffer.alloc(8), 4)],
    [/header: the type "<f2" is not supported.*astype/, npy("'<f2'", '(2,)', Buffer.alloc(4))],
    [/header: a record type is not supported/, npy("[('a', '<u4')]", '(2,)', Buffer.alloc(8))],
    [/header: the shape "\(2, 1\)" has 2 dimensions/, npy("'<u4'", '(2, 1)', Buffer.alloc(8))],
    [/header: the shape "\(\)" has 0 dimensions/, npy("'<u4'", '()', Buffer.alloc(4))],
    [/header: .* gives no valid type and shape/, npy("'<u4'", '(-2,)', Buffer.alloc(8))],
  ])('refuses with %s', async (message, content) => {
    const { code, stderr } = await sortBytes('a.npy', content);
    expect(stderr).toMatch(/^error: a\.npy, /);
    expect(stderr).toMatch(message);
    expect(code).toBe(1);
  });

  test('refuses a --type that contradicts the file', async () => {
    expect((await sortBytes('a.npy', good, '--type', 'f32')).stderr).toContain(
      'holds u32 keys, but --type is f32',
    );
  });
});

describe('raw binary', () => {
  test.each(SAMPLES)('%s', async (type, _, keys) => {
    expect((await sortBytes('a.bin', bytesOf(keys), '--type', type)).bytes).toEqual(bytesOf(keys.toSorted()));
  });

  test('through a pipe, across several chunks', async () => {
    const cwd = scratch();
    const keys = Uint32Array.from({ length: 700_001 }, (_, i) => Math.imul(i, 0x9e3779b1));
    await vrdx(['sort', '-', '--type', 'u32', '-o', 'out', '--backend', 'cpu'], {
      cwd,
      input: bytesOf(keys),
    });
    expect(readFileSync(join(cwd, 'out')).equals(bytesOf(keys.sort()))).toBe(true);
  });

  test('refuses a partial key', async () => {
    const { code, stderr } = await sortBytes('a.bin', Buffer.alloc(12), '--type', 'f64');
    expect([code, stderr]).toEqual([
      1,
      expect.stringContaining('a.bin, byte 8: the last key has only 4 of the 8'),
    ]);
  });

  test('needs --type', async () => {
    const { code, stderr } = await sortBytes('keys', Buffer.alloc(8));
    expect([code, stderr]).toEqual([2, expect.stringContaining('--type u32')]);
  });

  test('is never guessed for what looks like text', async () => {
    const text = '2\n1\n4\n3\n';
    const { code, stderr } = await sortBytes('a.bin', text, '--type', 'u32');
    expect([code, stderr]).toEqual([2, expect.stringContaining('--format text or --format raw')]);
    expect((await sortBytes('keys', text, '--type', 'u32')).bytes.toString()).toBe('1\n2\n3\n4\n');
    const forced = await sortBytes('keys', '4\n3\n2\n1\n', '--type', 'u32', '--format', 'raw');
    expect(forced.bytes.toString()).toBe('2\n1\n4\n3\n');
  });

  test.each([
    ['table.dat', 'a,30\nb,10\nc,200\n', ['--type', 'u32']],
    ['list.json', '[3, 1, 2, 10, 5]', ['--type', 'u32']],
    ['names', 'Zoë\nÅsa\nAlice\n', ['--type', 'u32']],
    ['a.bin', '3\n1\n', []],
  ])('is never guessed for the text of %s', async (name, text, flags) => {
    const { code, stderr } = await sortBytes(name, text, ...flags);
    expect([code, stderr]).toEqual([2, expect.stringContaining('--format text or --format raw')]);
  });

  test.each(['a.npz', 'a.bin.gz', 'a.XLSX'])('is never guessed for %s', async (name) => {
    const { code, stderr } = await sortBytes(name, Buffer.alloc(8), '--type', 'u32');
    expect([code, stderr]).toEqual([1, expect.stringContaining('Unpack it')]);
  });

  test('refuses more than 2^31 keys before reading them', async () => {
    const cwd = scratch();
    writeFileSync(join(cwd, 'sparse.bin'), '');
    truncateSync(join(cwd, 'sparse.bin'), 2 ** 33 + 4);
    const { code, stderr } = await vrdx(
      ['sort', 'sparse.bin', '--type', 'u32', '-o', 'out', '--backend', 'cpu'],
      { cwd },
    );
    expect([code, stderr]).toEqual([1, expect.stringContaining('limit of 2,147,483,648 keys')]);
  });
});
