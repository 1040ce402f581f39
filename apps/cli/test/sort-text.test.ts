import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lines, sortText } from './files.js';

describe('text comes back as it was saved', () => {
  const crlf = (text) => text.replaceAll('\n', '\r\n');
  const utf16 = (text) => Buffer.from(`\ufeff${crlf(text)}`, 'utf16le');

  test.each([
    ['clean', (text) => text],
    ['BOM and CRLF', (text) => `\ufeff${crlf(text)}`],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['UTF-16 LE', utf16],
    ['UTF-16 BE', (text) => utf16(text).swap16()],
    ['Latin-1', (text) => Buffer.from(text, 'latin1')],
  ])('%s', async (_, save) => {
    for (const header of ['', '# 3 rows\ngröße\n']) {
      const { bytes, said } = await sortText(save(`${header}10\n-2.5\n3`));
      expect(bytes).toEqual(Buffer.from(save(`${header}-2.5\n3\n10\n`)));
      expect(said.includes('is taken as a header')).toBe(header !== '');
    }
  });

  test.each([
    [['00501', '+02134', '10001']],
    [['1.200', '12.000']],
    [['"größe" ,', '-2.5,,', '"3";', '"10"']],
    [['\t-2.5\u00a0', '003.', '  +1E1 ']],
    [['\u22122.50', '3', '１０']],
    [["'-1'", "'0", '="007"', "'10'"]],
    [['pm2.5', '1', '2']],
    [['o3', '1', '2']],
    [['sep=;', '"size; cm"', '1', '2']],
    [['3.5', '1,200', '1,234.75', '12,34,567']],
    [['950', '1.200', '1.234,75']],
    [['950', '1.200', '1.000.000']],
    [['999', "1'000", '2\u202f000']],
    [['Betrag', '1,25', '1,5']],
    [['1,25;', '1,5;', '1.200;']],
    [['1.200;', '1.5;']],
    [['"1,25"', '"1,5"']],
  ])('%j', async (sorted) => {
    const top = sorted.filter((line) => /^"?[a-z]/i.test(line));
    const { text } = await sortText(lines(...top, ...sorted.slice(top.length).toReversed()));
    expect(text).toBe(lines(...sorted));
  });

  test('blank lines and the end-of-file mark are left out', async () => {
    expect((await sortText('v\n\n2\n \n,,\n1\x1a')).text).toBe('v\n1\n2\n');
    expect((await sortText('')).text).toBe('');
    expect((await sortText('\n\n')).text).toBe('');
  });

  test('--header-lines keeps lines that look like numbers', async () => {
    const { text } = await sortText(lines('2024 sales', '9', '2', '1'), { headerLines: 2 });
    expect(text).toBe(lines('2024 sales', '9', '1', '2'));
  });

  test.each([
    ['point', ['Betrag;', '1.200;', '12.000;', '950;']],
    ['comma', ['Betrag;', '950;', '1.200;', '12.000;']],
    ['point', ['n', '20', '1,234', '2 000']],
    ['comma', ['Price, EUR', '1,234', '20']],
  ])('--decimal %s settles %j', async (decimal, [name, ...sorted]) => {
    expect((await sortText(lines(name, ...sorted.toReversed()), { decimal })).text).toBe(
      lines(name, ...sorted),
    );
  });

  test('lines and line numbers survive the borders between chunks and pages', async () => {
    // Seven bytes to a line, below a header that puts the first border between a CR and its LF.
    const numbers = Array.from({ length: 2 ** 18 - 1 }, (_, i) => 10_000 + ((i * 7919) % 90_000));
    const content = `abc\r\n${numbers.join('\r\n')}\r\n`;
    expect(content.slice(2 ** 20 - 1, 2 ** 20 + 1)).toBe('\r\n');
    const { text } = await sortText(content);
    expect(text === `abc\r\n${Uint32Array.from(numbers).sort().join('\r\n')}\r\n`).toBe(true);
    await expect(sortText(`${content}x`)).rejects.toThrow('line 262145:');
  });
});

describe('the order is that of the exact values', () => {
  test.each([
    ['u32', '0 7 4294967295'],
    ['i32', '-2147483648 0 2147483647'],
    ['u64', '0 1e3 9007199254740992 9007199254740993.00 9.007199254740995e15 18446744073709551615'],
    ['i64', '-9223372036854775808 -9223372036854775807 -1 9223372036854775807'],
    ['f64', '-1 18446744073709551614 18446744073709551615'],
    ['f64', '18446744073709551615 18446744073709551616 18446744073709551617'],
    ['f64', '0.5 9007199254740992 9007199254740993'],
    ['f64', '1 1.00000000000000000001 2'],
    ['f64', '1700000000.123456701 1700000000.123456750 1700000000.123456789'],
    ['f64', '-inf -2e999 -1e999 -1e-999 0 1e-999 3e-324 5e-324 1e999 inf'],
  ])('%s: %s', async (keyType, text) => {
    const sorted = text.split(' ');
    expect(await sortText(lines(...sorted.toReversed()))).toMatchObject({ keyType, text: lines(...sorted) });
    for (const type of [keyType, 'f32']) {
      const descending = await sortText(lines(...sorted), { type, order: 'descending' });
      expect(descending.text).toBe(lines(...sorted.toReversed()));
    }
  });

  test('against integer arithmetic, stably', async () => {
    const number = fc.record({
      base: fc.constantFrom(0n, 10n ** 14n, 2n ** 53n, -(2n ** 63n), 2n ** 64n, -(10n ** 25n)),
      step: fc.bigInt(-3n, 3n),
      power: fc.constantFrom(0, 0, -9, -340, 300),
      zeros: fc.nat(2),
    });
    const property = fc.asyncProperty(fc.array(number), fc.boolean(), async (numbers, descending) => {
      const cells = numbers.map(({ base, step, power, zeros }) =>
        power || zeros ? `${base + step}${'0'.repeat(zeros)}e${power - zeros}` : `${base + step}`,
      );
      const exact = numbers.map(({ base, step, power }) => (base + step) * 10n ** BigInt(power + 340));
      const compare = (a, b) => Number(exact[a] > exact[b]) - Number(exact[a] < exact[b]);
      const expected = [...cells.keys()].sort((a, b) => (descending ? compare(b, a) : compare(a, b)));
      const order = descending ? 'descending' : 'ascending';
      expect((await sortText(lines(...cells), { argsort: true, order })).text).toBe(lines(...expected));
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test('zeros are equal whatever their sign', async () => {
    expect((await sortText(lines('0.5', '0', '-0', '0.0'))).text).toBe(lines('0', '-0', '0.0', '0.5'));
  });

  test.each(['NA', 'N/A', '#N/A', 'null', '-', 'None', '""'])(
    '%s goes last with NaN, and a notice',
    async (cell) => {
      const content = lines(cell, '1', 'nan', '2', cell);
      expect(await sortText(content, { type: 'u32' })).toMatchObject({
        text: lines(1, 2, cell, 'nan', cell),
        said: 'Missing values go last: 2 of 5.',
      });
      expect((await sortText(content, { order: 'descending', argsort: true })).text).toBe(
        lines(3, 1, 0, 2, 4),
      );
    },
  );

  test.each([
    ['v\n3\n\n1\n', 'Line 3 is blank'],
    ['v\n\n3\n1\n', 'Line 2 is blank'],
    ['\n3\n1\n', 'Line 1 is blank'],
    ['\nv\n3\n1\n\n', undefined],
  ])('--argsort of %j says whether a blank line shifts positions', async (content, notice) => {
    const { text, said } = await sortText(content, { argsort: true });
    expect([text, /Line \d is blank/.exec(said)?.[0]]).toEqual(['1\n0\n', notice]);
  });
});

describe('refusals name the line, the value and the fix', () => {
  test.each([
    ['1\r\n\r\n2x\r\n', {}, /in\.txt, line 3: "2x" is not a number/],
    ['1\n1,234\n', {}, /line 2: "1,234" is ambiguous.*point if it means 1234.*comma if it means 1\.234/],
    ['1,5\n2\n', {}, /line 1: "1,5" is ambiguous.*--decimal comma if it means 1\.5.*--column/],
    ['x y\n1 200\n', {}, /line 2: "1 200" is ambiguous/],
    [
      'Betrag;\n1.200;\n950;\n12.000;\n',
      {},
      /line 2: "1\.200" is ambiguous.*--decimal comma if it means 1200/,
    ],
    ['1.5\n', { decimal: 'comma' }, /line 1: "1\.5" is not a number with a decimal comma/],
    ['v\n1.5\n2,5\n', {}, /line 3: "2,5" is not a number with a decimal point/],
    ['1\n0x10\n', {}, /line 2: "0x10" is not a number/],
    ['1\n\u001b[2J\n'.padStart(5000, '\n'), {}, /"\\u\{1b\}\[2J" is not a number/],
    ['title\nname\n1\n', {}, /line 2: "name" is not a number.*--header-lines 2/],
    ['1\n# end\n', {}, /line 2: "# end" is not a number/],
    ['1\n10²\n', {}, /line 2: "10²" is not a number/],
    ['1\n-\n+\n', {}, /line 3: "\+" is not a number/],
    ['1\n-1\n', { type: 'u32' }, /line 2: "-1" is not an integer that u32 holds/],
    ['1.5\n', { type: 'i64' }, /line 1: "1\.5" is not an integer/],
    ['#3\n#1\n#2\n', {}, /no number is below the header or comments/],
    ['# a\nvalue\n\n', {}, /no number is below the header or comments/],
    ['3\n1\n', { headerLines: 5 }, /no number is below the header or comments/],
    ['Report\n""\ndepth\n3\n', {}, /line 3: "depth" is not a number.*add --header-lines 3/],
    [`1\n${'1 '.repeat(2 ** 20)}`, {}, /line 2: the line is longer than 64 KiB/],
    [Buffer.from('\ufeff1\n23', 'utf16le').subarray(0, -1), {}, /UTF-16 holds half a character/],
  ])('%#', (content, options, message) => expect(sortText(content, options)).rejects.toThrow(message));

  test.each(['12x', 'l00', 'O.5', '--5', '$12', 'USD 1.50', '1.2.3', '#DIV/0!', '```csv'])(
    'a first line of %s is no header',
    (first) => expect(sortText(lines(first, '1'))).rejects.toThrow(`line 1: "${first}"`),
  );
});
