import { expect, test } from 'vitest';
import { lines, sortText } from './files.js';

test.each([
  ['id,n', '1,200', '2,100'],
  ['name,score', 'ann,3'],
  [',0', '0,3.5'],
  [',0', '0,3', '1,500'],
  ['# x,y', '1,200'],
  ['a\tb', '1\t2'],
  ['a;b', '1;2'],
  ['a, b', '1, 2'],
])('no option fuses the columns of %j', async (...rows) => {
  for (const options of [
    {},
    { decimal: 'point' },
    { decimal: 'comma' },
    { decimal: 'point', headerLines: 1 },
  ]) {
    await expect(sortText(lines(...rows), options)).rejects.toThrow(/line 2: .*Choose a column/);
  }
});

test.each([
  ['n', ['id,n'], ['2,100', '1,200']],
  ['score', ['ID,SCORE'], ['2,100', '1,200']],
  ['3', ['# made by a, b'], ['x,2,100', 'y,1,200']],
  ['2', ['id,n'], ['2,100', '1,200']],
  ['2', [], ['bob,3', 'ann,10']],
  ['2', [], ['#f00,3', '#0f0,10']],
  ['score', ['name\tscore'], ['b, c\t3', 'a\t10']],
  ['Betrag', ['Name;Betrag'], ['b;3,5', 'a;950', 'c;1.200,00']],
  ['2', ['sep=|', 'a|b'], ['x|1', 'y|2']],
  ['0', [',0'], ['1,-2', '0,3.5']],
  ['2', [',0'], ['1,-2', '0,3.5']],
  ['2024', ['name,2023,2024'], ['b,9,1', 'a,1,9']],
  ['2', ['id,2023'], ['2,1', '1,9']],
  ['y', ['# x,y'], ['2,1', '1,2']],
  ['#', ['#,name'], ['1,b', '2,a']],
  ['n', ['Report, May', '', 'id,n,note'], ['2,1,x', '1,2']],
  ['size, cm', ['id,"size, cm"'], ['2,"999.5" ', '1,"1,200"']],
  ['n', ['"the\nnote",n'], ['"say ""hi""\n\n5,6",1', '5" disk,2', '"a,b",3']],
  ['t', ['id,t'], ['b,1700000000.123456701', 'a,1700000000.123456789']],
])('--column %s sorts the rows below %j', async (column, header, rows) => {
  const { text, count } = await sortText(lines(...header, ...rows.toReversed()), { column });
  expect([text, count]).toEqual([lines(...header, ...rows), rows.length]);
});

test('a line break inside a cell stays as it is, among CRLF rows', async () => {
  const { text } = await sortText('"a\nb",2\r\n"c\r\nd",1', { column: '2' });
  expect(text).toBe('"c\r\nd",1\r\n"a\nb",2\r\n');
});

test('empty cells go last, and keep their positions', async () => {
  const content = lines('name,score', 'a,', 'b,2', ',', 'c,""', 'd', 'e,1');
  const { text, said } = await sortText(content, { column: 'score', argsort: true });
  expect(text).toBe(lines(5, 1, 0, 2, 3, 4));
  expect(said).toContain('Missing values go last: 4 of 6.');
});

test.each([
  ['x', 'a,b\n1,2\n', /no column is "x"\. Give --column one of 1 \("a"\), 2 \("b"\)/],
  ['3', 'a,b\n1,2\n', /no column is "3"/],
  ['0', '1,2\n', /no column is "0"/],
  ['a', 'a,a\n1,2\n', /more than one column is "a"/],
  ['b', 'a,b\n1,1,200\n', /line 2: it has more cells than the first row's 2/],
  ['b', 'a,b\n"x\ny",1\n"z,2\nw,3\n', /line 4: a quoted cell has no proper end/],
  ['a', 'a,b\nann,1\n', /line 2: "ann" is not a number/],
  ['b', 'a;b\nx;1.200\ny;950\n', /line 2: "1\.200" is ambiguous.*--decimal/],
  ['b', 'a,b\n', /no number is below the header/],
])('--column %s refuses %j', (column, content, message) =>
  expect(sortText(content, { column })).rejects.toThrow(message),
);
