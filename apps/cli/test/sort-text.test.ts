import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratch, vrdx } from './run.js';

async function sortText(content, ...args) {
  const cwd = scratch();
  writeFileSync(join(cwd, 'in.txt'), content);
  const result = await vrdx(['sort', 'in.txt', '-o', 'out.txt', '--backend', 'cpu', '--json', ...args], {
    cwd,
  });
  if (result.code !== 0) {
    expect(readdirSync(cwd)).toEqual(['in.txt']);
    return result;
  }
  const bytes = readFileSync(join(cwd, 'out.txt'));
  return { ...result, bytes, text: bytes.toString(), report: JSON.parse(result.stdout) };
}

const lines = (...cells) => cells.map((cell) => `${cell}\n`).join('');

describe('text as people save it', () => {
  const clean = lines('größe', '10', '-2.5', '3');
  const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');

  test.each([
    ['clean', clean],
    ['BOM and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
    ['CR, with no last line end', clean.replaceAll('\n', '\r').trimEnd()],
    ['UTF-16 LE', utf16(clean)],
    ['UTF-16 BE', utf16(clean).swap16()],
    ['blank lines and spaces', '\n \ngröße\n\n  10 \n\t-2.5\u00a0\n \n3\n\n\x1a'],
    ['quotes and empty columns', lines('"größe" ,', '"10"', '-2.5,,', ',,', '"3";')],
    ['other spellings', lines('größe', '+1E1', '\u22122.50', '003.')],
    ['full-width digits', lines('größe', '１０', '－２．５', '3')],
  ])('%s', async (_, content) => {
    const { text, report } = await sortText(content);
    expect(text).toBe(lines('größe', '-2.5', '3', '10'));
    expect(report).toMatchObject({ format: 'text', keyType: 'f64', count: 3, header: ['größe'] });
  });

  test('comments and a header in an 8-bit encoding come back byte for byte, with a notice', async () => {
    const { bytes, stderr } = await sortText(Buffer.from('# 2 rows\nété\n2\n1\n', 'latin1'));
    expect(bytes.toString('latin1')).toBe('# 2 rows\nété\n1\n2\n');
    expect(stderr).toContain('is taken as a header');
  });

  test("Excel's separator line, and a name that needs its quotes, stay as they are", async () => {
    const header = ['sep=;', '"size; cm"'];
    expect((await sortText(lines(...header, '2', '1'))).text).toBe(lines(...header, '1', '2'));
  });

  test('--header-lines keeps lines that look like numbers', async () => {
    const { text } = await sortText(lines('2024 sales', '9', '2', '1'), '--header-lines', '2');
    expect(text).toBe(lines('2024 sales', '9', '1', '2'));
  });

  test('--decimal settles what a comma means', async () => {
    const content = lines('1,234', '20');
    expect((await sortText(content, '--decimal', 'point')).text).toBe(lines('20', '1234'));
    expect((await sortText(`${content}1.000,5`, '--decimal', 'comma')).text).toBe(
      lines('1,234', '20', '1000,5'),
    );
  });

  test('an empty file gives an empty file', async () => {
    expect((await sortText('')).text).toBe('');
  });

  test('lines and line numbers survive the borders between chunks', async () => {
    // Seven bytes to a line, so that borders fall at different places in one, also between CR and LF.
    const numbers = Array.from({ length: 1_100_000 }, (_, i) => 10_000 + ((i * 7919) % 90_000));
    const content = `${numbers.join('\r\n')}\r\n`;
    const { text } = await sortText(content);
    expect(text === `${Uint32Array.from(numbers).sort().join('\n')}\n`).toBe(true);
    expect((await sortText(`${content}x`)).stderr).toContain('line 1100001:');
  });
});

describe('values', () => {
  test.each([
    ['u32', ['0', '7', '4294967295']],
    ['i32', ['-2147483648', '0', '2147483647']],
    [
      'u64',
      [
        '0',
        '4294967296',
        '9007199254740992',
        '9007199254740993',
        '18446744073709551614',
        '18446744073709551615',
      ],
    ],
    [
      'i64',
      ['-9223372036854775808', '-9223372036854775807', '-9007199254740993', '-1', '9223372036854775807'],
    ],
    ['i64', ['-1', '2147483648']],
    ['f64', ['-1', '9223372036854775808']],
    [
      'f64',
      [
        '-inf',
        '-1e+300',
        '-0',
        '0',
        '5e-324',
        '0.1',
        '0.30000000000000004',
        '1152921504606846976',
        '1e+20',
        'inf',
        'nan',
      ],
    ],
  ])('%s keeps %j', async (keyType, sorted) => {
    const { text, report } = await sortText(lines(...sorted.toReversed()));
    expect(text).toBe(lines(...sorted));
    expect(report.keyType).toBe(keyType);
  });

  test('integers stay exact however they are written', async () => {
    const { text } = await sortText(lines('9.007199254740995e15', '9007199254740993.00', '1e3', '10e-1'));
    expect(text).toBe(lines('1', '1000', '9007199254740993', '9007199254740995'));
  });

  test('every decimal is read as the nearest f64', async () => {
    const cells = Array.from({ length: 5000 }, (_, i) =>
      (Math.sin(i + 1) * 10 ** (i % 9)).toFixed(2 + (i % 17)),
    );
    const { text } = await sortText(lines(...cells));
    expect(Float64Array.from(text.trimEnd().split('\n'))).toEqual(Float64Array.from(cells).sort());
  });

  test('--type rounds on request', async () => {
    expect((await sortText(lines('9007199254740993', '0.5'), '--type', 'f64')).text).toBe(
      lines('0.5', '9007199254740992'),
    );
    expect((await sortText(lines('16777217', '0.1'), '--type', 'f32')).text).toBe(lines('0.1', '16777216'));
  });

  test('--argsort is stable when descending, with NaN last and no header', async () => {
    const { text, stderr } = await sortText(
      lines('score', 'NaN', '1', '2', '', '1', '-Infinity'),
      '--argsort',
      '--order',
      'descending',
    );
    expect(text).toBe(lines(2, 1, 3, 4, 0));
    expect(stderr).toContain('Line 5 is blank');
  });

  test('--argsort says nothing of blank lines that shift no position', async () => {
    expect(await sortText('\n2\n1\n\n', '--argsort')).toMatchObject({ text: '1\n0\n', stderr: '' });
  });
});

describe('refusals name the file, the line, the value and the fix', () => {
  test.each([
    ['1\r\n\r\n2x\r\n', [], /line 3: "2x" is not a number/],
    ['1\n1,234\n', [], /line 2: "1,234" is ambiguous.*point if it means 1234.*comma if it means 1\.234/],
    ['1,5\n2\n', [], /line 1: "1,5" is ambiguous.*--decimal comma if it means 1\.5/],
    ['1.5\n', ['--decimal', 'comma'], /line 1: "1\.5" is not a number with a decimal comma/],
    ['a\tb\n1\t2\n', [], /line 2: "1\\t2" holds more than a number/],
    ['1\nN/A\n', [], /line 2: "N\/A" marks a missing value\. Write nan/],
    ['1\n0x10\n', [], /line 2: "0x10" is not a number/],
    ['1\n\u001b[2J\n'.padStart(5000, '\n'), [], /"\\u\{1b\}\[2J" is not a number/],
    ['title\nname\n1\n', [], /line 2: "name" is a second line of text, below "title".*--header-lines 2/],
    ['x\n1.5\n""\n2.5\n', [], /line 3: "{4} marks a missing value/],
    ['```csv\nx\n1\n```\n', [], /line 1: "```csv" is a Markdown code fence/],
    ['1\n# end\n', [], /line 2: "# end" is a comment/],
    ['1\n(2.25)\n', [], /line 2: "\(2\.25\)" has its sign as in accounts\. Write -2\.25/],
    ['1\n10²\n', [], /line 2: "10²" is not a number/],
    ['0.5\n1e-60\n', ['--type', 'f32'], /line 2: "1e-60" is too small for f32/],
    [
      '0.5\n9007199254740993\n',
      [],
      /line 2: "9007199254740993" cannot be kept exact: "0\.5" on line 1.*--type f64/,
    ],
    ['9007199254740993\nnan\n', [], /line 1: "9007199254740993" cannot be kept exact: "nan" on line 2/],
    [
      '-1\n18446744073709551615\n',
      [],
      /line 2: .* cannot be kept exact: no 64-bit integer type holds both "-1"/,
    ],
    ['18446744073709551616\n', [], /line 1: .* does not fit in 64 bits/],
    ['-9223372036854775809\n', [], /line 1: .* does not fit in 64 bits/],
    ['1e999\n', [], /line 1: "1e999" is too large for f64/],
    ['1e-999\n', [], /line 1: "1e-999" is too small for f64/],
    ['1e39\n', ['--type', 'f32'], /line 1: "1e39" is too large for f32/],
    ['1\n-1\n', ['--type', 'u32'], /line 2: "-1" is not an integer from 0 to 4294967295/],
    ['1.5\n', ['--type', 'i64'], /line 1: "1\.5" is not an integer/],
  ])('%#', async (content, args, message) => {
    const { code, stderr, stdout } = await sortText(content, ...args);
    expect(stderr).toMatch(/^error: in\.txt, /);
    expect(stderr).toMatch(message);
    expect([code, stdout]).toEqual([1, '']);
  });

  test.each(['12x', 'l00', 'O.5', '--5', '$12', 'USD 1.50', '1.2.3', '#N/A', 'null'])(
    'a first line of %s is no header',
    async (first) => {
      const { code, stderr } = await sortText(lines(first, '1'));
      expect(stderr).toContain(`line 1: "${first}"`);
      expect(code).toBe(1);
    },
  );

  test('a line with no end', async () => {
    expect((await sortText(`1\n${'1 '.repeat(2 ** 20)}`)).stderr).toContain(
      'line 2: the line is longer than 64 KiB',
    );
  });

  test('UTF-16 that is cut inside a character', async () => {
    const { code, stderr } = await sortText(Buffer.from('\ufeff1\n23', 'utf16le').subarray(0, -1));
    expect([code, stderr]).toEqual([1, expect.stringContaining('line 2:')]);
  });
});
