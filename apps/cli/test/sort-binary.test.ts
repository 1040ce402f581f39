import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { sortFile } from './files.js';
import { scratch, vrdx } from './run.js';

function npy(descr, shape, data, version = 1, fortran = false) {
  const prefix = Buffer.alloc(version === 1 ? 10 : 12);
  const dictionary = `{'descr': ${descr}, 'fortran_order': ${fortran ? 'True' : 'False'}, 'shape': ${shape}, }`;
  const text = `${dictionary.padEnd(127 - prefix.length)}\n`;
  prefix.write(`\x93NUMPY${String.fromCharCode(version)}`, 'latin1');
  prefix.writeUInt16LE(text.length, 8);
  return Buffer.concat([prefix, Buffer.from(text), data]);
}

const bytesOf = (array) => Buffer.from(array.slice().buffer);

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
      expect((await sortFile('a.npy', file(keys))).bytes).toEqual(file(keys.toSorted()));
    }
  });

  test.each(['(3L,)', '(3, 1)', '(1, 3)', '(1, 3, 1)'])('the shape %s is kept', async (shape) => {
    const file = (...keys) => npy("'<f8'", shape, bytesOf(Float64Array.from(keys)));
    expect((await sortFile('a', file(2, 1, 2))).bytes).toEqual(file(1, 2, 2));
    expect((await sortFile('a', file(2, 1, 2), { argsort: true })).bytes).toEqual(
      npy("'<u4'", shape.replace('L', ''), bytesOf(Uint32Array.of(1, 0, 2))),
    );
  });

  const NAT = -(2n ** 63n);
  test.each([
    ['|b1', Uint8Array, [0, 1], []],
    ['|u1', Uint8Array, [0, 127, 128, 255], []],
    ['|i1', Int8Array, [-128, -1, 0, 127], []],
    ['<u2', Uint16Array, [1, 256, 65535], []],
    ['>i2', Int16Array, [-32768, -1, 1, 256], []],
    // -inf, -1, the least subnormals, both zeros, 1, the largest and inf; then NaNs of both signs.
    ['>f2', Uint16Array, [0xfc00, 0xbc00, 0x8001, 0x8000, 0, 1, 0x3c00, 0x7bff, 0x7c00], [0x7e01, 0xfc01]],
    ['<M8[ns]', BigInt64Array, [NAT + 1n, -1n, 0n, -NAT - 1n], [NAT]],
    ['>m8[25s]', BigInt64Array, [-1n, 0n, 2n ** 32n], [NAT, NAT]],
  ])('%s keeps its type, with what is no number last', async (descr, Type, sorted, last) => {
    const file = (items) => {
      const bytes = bytesOf(Type.from(items));
      const swap = `swap${8 * Type.BYTES_PER_ELEMENT}`;
      return npy(`'${descr}'`, `(${items.length},)`, descr[0] === '>' ? bytes[swap]() : bytes);
    };
    for (const [order, expected] of [
      ['ascending', sorted],
      ['descending', sorted.toReversed()],
    ]) {
      const items = [...last, ...expected.toReversed()];
      expect((await sortFile('a', file(items), { order })).bytes).toEqual(file([...expected, ...last]));
      const { bytes } = await sortFile('a', file(items), { order, argsort: true });
      const positions = [...expected.map((item) => items.indexOf(item)), ...last.keys()];
      expect(bytes.subarray(128)).toEqual(bytesOf(Uint32Array.from(positions)));
    }
  });

  test('an empty array', async () => {
    const empty = npy("'<i8'", '(0,)', Buffer.alloc(0));
    expect((await sortFile('a.npy', empty)).bytes).toEqual(empty);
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
    [/header: the type "<c8" is not supported.*astype/, npy("'<c8'", '(2,)', Buffer.alloc(16))],
    [/header: a record type is not supported/, npy("[('a', '<u4')]", '(2,)', Buffer.alloc(8))],
    [/header: the shape "\(\)" has no axis/, npy("'<u4'", '()', Buffer.alloc(4))],
    [/header: .* gives no valid type and shape/, npy("'<u4'", '(-2,)', Buffer.alloc(8))],
  ])('refuses with %s', (message, content) => expect(sortFile('a.npy', content)).rejects.toThrow(message));

  test('refuses a --type that contradicts the file', () =>
    expect(sortFile('a.npy', good, { type: 'f32' })).rejects.toThrow('holds u32 keys, but --type is f32'));
});

describe('.npy of several dimensions', () => {
  /** The items in the file's order, from a function of their coordinates. */
  function laidOut(shape, fortran, itemAt) {
    const strides = shape.map((_, axis) =>
      (fortran ? shape.slice(0, axis) : shape.slice(axis + 1)).reduce((a, b) => a * b, 1),
    );
    const length = shape.reduce((a, b) => a * b);
    return Array.from({ length }, (_, i) =>
      itemAt(shape.map((size, axis) => Math.floor(i / strides[axis]) % size)),
    );
  }
  const itemAt = ([x, y, z]) => ((7 * x + 5 * y * y + 3 * z + x * z) % 6) - 2;
  const shape = [3, 4, 5];

  test.each([
    ['<f8', Float64Array, Number],
    ['|i1', Int8Array, Number],
    ['<M8[s]', BigInt64Array, BigInt],
  ])('%s sorts along any axis, in either memory order and direction', async (descr, Type, cast) => {
    const settings = [undefined, 0, 1, -2, 2].flatMap((axis) =>
      [false, true].flatMap((fortran) => [undefined, 1, 2].map((top) => ({ axis, fortran, top }))),
    );
    const both = settings.flatMap((each) => ['ascending', 'descending'].map((order) => ({ ...each, order })));
    for (const { axis, fortran, top, order } of both) {
      const sign = order === 'ascending' ? 1 : -1;
      const along = ((axis ?? -1) + 3) % 3;
      const file = (type, Items, lengths, at) =>
        npy(
          `'${type}'`,
          `(${lengths.join(', ')})`,
          bytesOf(Items.from(laidOut(lengths, fortran, at))),
          1,
          fortran,
        );
      const positionAt = (place) =>
        [...Array(shape[along]).keys()].sort(
          (a, b) => sign * (itemAt(place.with(along, a)) - itemAt(place.with(along, b))),
        )[place[along]];
      const input = file(descr, Type, shape, (place) => cast(itemAt(place)));
      const kept = shape.with(along, top ?? shape[along]);
      expect((await sortFile('a', input, { axis, top, order })).bytes).toEqual(
        file(descr, Type, kept, (place) => cast(itemAt(place.with(along, positionAt(place))))),
      );
      expect((await sortFile('a', input, { axis, top, order, argsort: true })).bytes).toEqual(
        file('<u4', Uint32Array, kept, positionAt),
      );
    }
  });

  test.each([
    ['(0, 3)', 2, '(0, 2)'],
    ['(3, 0)', undefined, '(3, 0)'],
  ])('the empty shape %s', async (before, top, after) => {
    const file = (lengths) => npy("'<i4'", lengths, Buffer.alloc(0));
    expect((await sortFile('a', file(before), { top })).bytes).toEqual(file(after));
  });

  const matrix = npy("'<u4'", '(2, 3)', bytesOf(Uint32Array.of(1, 9, 5, 7, 2, 8)));

  test.each([
    [{ axis: 2 }, '--axis is 2, and the shape is (2, 3). Use -2 to 1.'],
    [{ axis: -3 }, '--axis is -3'],
    [{ top: 4 }, /--top is 4, and axis 1 of .* has 3/],
  ])('refuses %j', (options, message) => expect(sortFile('a', matrix, options)).rejects.toThrow(message));

  test('the command takes --axis and --top, but does not cut its input short', async () => {
    const cwd = scratch();
    writeFileSync(join(cwd, 'a.npy'), matrix);
    const args = [
      'sort',
      'a.npy',
      '--axis',
      '-2',
      '--top',
      '1',
      '--order',
      'descending',
      '--backend',
      'cpu',
      '-o',
    ];
    await vrdx([...args, 'b.npy'], { cwd });
    expect(readFileSync(join(cwd, 'b.npy'))).toEqual(
      npy("'<u4'", '(1, 3)', bytesOf(Uint32Array.of(7, 9, 8))),
    );
    expect((await vrdx([...args, 'a.npy'], { cwd })).stderr).toContain('--top would drop');
    expect(readFileSync(join(cwd, 'a.npy'))).toEqual(matrix);
  });
});

test('--top takes the first of raw keys and of lines, and --axis neither', async () => {
  const raw = bytesOf(Int32Array.of(300, -1, 2, -7));
  expect((await sortFile('a.bin', raw, { type: 'i32', top: 2 })).bytes).toEqual(
    bytesOf(Int32Array.of(-7, -1)),
  );
  const table = 'name,score\na,3\nb,10\nc,1\nd,10\n';
  const options = { column: 'score', order: 'descending', top: 3 };
  expect((await sortFile('a.csv', table, options)).text).toBe('name,score\nb,10\nd,10\na,3\n');
  expect((await sortFile('a.csv', table, { ...options, argsort: true })).text).toBe('1\n3\n0\n');
  await expect(sortFile('a.csv', table, { ...options, top: 5 })).rejects.toThrow(/--top is 5.* has 4/);
  await expect(sortFile('a.csv', table, { axis: 0 })).rejects.toThrow('--axis is for .npy');
});

describe('raw binary', () => {
  test.each(SAMPLES)('%s', async (type, _, keys) => {
    expect((await sortFile('a.bin', bytesOf(keys), { type })).bytes).toEqual(bytesOf(keys.toSorted()));
  });

  test('through a pipe, across several chunks', async () => {
    const cwd = scratch();
    const keys = Uint32Array.from({ length: 700_001 }, (_, i) => Math.imul(i, 0x9e3779b1));
    const { stderr } = await vrdx(['sort', '-', '--type', 'u32', '-o', 'out', '--backend', 'cpu'], {
      cwd,
      input: bytesOf(keys),
    });
    expect(stderr).toContain('Sorted 700,001 u32 keys (raw binary)');
    expect(readFileSync(join(cwd, 'out')).equals(bytesOf(keys.sort()))).toBe(true);
  });

  const type = 'u32';

  test('refuses a partial key, and needs --type', async () => {
    await expect(sortFile('a.bin', Buffer.alloc(12), { type: 'f64' })).rejects.toThrow(
      'a.bin, byte 8: the last key has only 4 of the 8',
    );
    await expect(sortFile('keys', Buffer.alloc(8))).rejects.toThrow('--type u32');
  });

  test('lines of numbers are text, unless --format says raw', async () => {
    expect((await sortFile('keys', '2\n1\n4\n3\n', { type })).text).toBe('1\n2\n3\n4\n');
    expect((await sortFile('keys', '4\n3\n2\n1\n', { type, format: 'raw' })).text).toBe('2\n1\n4\n3\n');
  });

  test.each([
    ['a.bin', '2\n1\n4\n3\n'],
    ['table.dat', 'a,30\nb,10\nc,200\n'],
    ['list.json', '[3, 1, 2, 10, 5]'],
    ['names', 'Zoë\nÅsa\nAlice\n'],
    ['latin1', Buffer.from('Zoë\nÅsa\nAlice\nBob\n', 'latin1')],
    ['x.dat', '30\n10\n20\n\0\0\0'],
    ['padded', '30\n10\n'.padEnd(512, '\0')],
    ['damaged', '30\n1\x010\n20\n40\n'],
    ['coloured', '\x1b[31m30\x1b[0m\n\x1b[31m10\x1b[0m\n'],
    ['unmarked-utf16', Buffer.from('30\r\n10\r\n', 'utf16le')],
    ['utf32', bytesOf(Uint32Array.from('\ufeff30\n10\n', (character) => character.charCodeAt(0)))],
  ])('is never guessed for the text of %s', (name, content) =>
    expect(sortFile(name, content, { type })).rejects.toThrow(/looks like text.*--format raw/),
  );

  test.each([
    ['a.npz', Buffer.alloc(8)],
    ['a.bin.gz', Buffer.alloc(8)],
    ['a.XLSX', Buffer.alloc(8)],
    ['gzip.bin', gzipSync('3\n1\n2\n')],
    ['zip', 'PK\x03\x04'.padEnd(64, '\0')],
    ['zstd', Buffer.from('28b52ffd'.padEnd(64, '0'), 'hex')],
    ['hdf5', Buffer.from('\x89HDF\r\n\x1a\n\0\0\0\0', 'latin1')],
  ])('is never guessed for %s', (name, content) =>
    expect(sortFile(name, content, { type })).rejects.toThrow('Unpack it'),
  );

  test.each([[[30, 10, 20]], [[50, 10, 49, 10]], [[256, 0, 7]], [[65536, 1]], [[0xfbff, 2]], [[10]]])(
    'is taken for %j, which only resembles text or a signature',
    async (numbers) => {
      const keys = Uint32Array.from(numbers);
      expect((await sortFile('keys', bytesOf(keys), { type })).bytes).toEqual(bytesOf(keys.sort()));
    },
  );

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
