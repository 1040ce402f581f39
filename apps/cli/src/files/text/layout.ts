import { quote } from '../input.js';
import type { ReadOptions } from '../types.js';
import { bare, delimiterOf, filled, rowAt, split } from './cells.js';
import type { Lines } from './lines.js';
import { plainOf } from './numbers.js';

/** The numbers start at line `top`, alone or in the `chosen` cell. */
export interface Layout {
  readonly lines: Lines;
  readonly delimiter: string;
  readonly top: number;
  readonly names: readonly string[];
  readonly chosen?: { readonly index: number; readonly width: number };
}

export const CHOOSE = 'Choose a column with --column <name or number>.';
const SAMPLE_LINES = 100;
/** NumPy's header, or Excel's `sep=;`, but not its `#DIV/0!`. */
const COMMENT = /^\s*(?:#(?![A-Z/0]+[!?]|N\/A)|"?sep=)/;
const TABLE_COMMENT = /^(?:#+(?: |$)|"?sep=)/;
/** A slip such as `l00`, a price such as `USD 1.50`, or a code fence. */
const NO_NAME = /^(?:[OoIl][\d.,]{2,}|\D{1,4}\d+[.,]\d\d)$|^[-+.`#]/;

const isValue = (cell: string): boolean =>
  Boolean(plainOf(bare(cell), 'point') ?? plainOf(bare(cell), 'comma'));
const isName = (cell: string): boolean =>
  /^[^\p{L}\p{N}]*[\p{L}\ufffd]/u.test(cell) && !NO_NAME.test(bare(cell)) && !isValue(cell);

/** pandas leaves the first name empty, and numbers the rest. */
function namesColumns(cells: string[], below: string[]): boolean {
  if (cells.length > 1 && cells.every((cell, i) => cell === (i ? `${i - 1}` : ''))) return true;
  return cells.some((cell, i) => isName(cell) && /\d/.test(below[i] ?? '') && isValue(below[i]));
}

export function findLayout(lines: Lines, { column, headerLines }: ReadOptions): Layout {
  let top = Math.min(headerLines ?? 0, lines.count);
  const comment = column ? TABLE_COMMENT : COMMENT;
  let sample: number[] = [];
  for (let line = top; line < lines.count && sample.length < SAMPLE_LINES; line++) {
    const text = lines.text(line);
    if (headerLines === undefined && !sample.length && comment.test(text)) top = line + 1;
    else if (filled(text)) sample.push(line);
  }
  if (sample.length === 0) return { lines, delimiter: ',', top, names: [] };
  const delimiter = delimiterOf(
    [0, Math.max(top - 1, 0), ...sample].map((line) => lines.text(line)).join('\n'),
  );
  const cellsOf = (line = -1): string[] =>
    line < 0 ? [] : (split(lines.text(line).replace(/^# /, ''), delimiter).data[0] ?? []).map(bare);

  const isChosen = (name: string): boolean => name.toLowerCase() === column?.toLowerCase();
  // Titles may stand above the row that has the chosen name.
  const named = sample.find(
    (line) => !(Number(column) <= cellsOf(line).length) && cellsOf(line).some(isChosen),
  );
  const first = named ?? sample[0];
  let names = cellsOf(top - 1);
  if (column && headerLines === undefined && names.length !== cellsOf(first).length) names = [];
  const cell = column ? (cellsOf(first)[Number(column) - 1] ?? '') : filled(lines.text(first));
  if (
    headerLines === undefined &&
    (first === named || isName(cell) || namesColumns(cellsOf(first), cellsOf(sample[1])))
  ) {
    const { cells, last } = column ? rowAt(lines, first, delimiter) : { cells: cellsOf(first), last: first };
    [top, names, sample] = [last + 1, cells.map(bare), sample.filter((line) => line > last)];
  }
  if (column === undefined) {
    // `Price, EUR` is one name.
    const hasColumns = names.slice(1).some(Boolean) && !/^[^,]*, [^,]*$/.test(lines.text(top - 1));
    const row = sample.find((line) => hasColumns && cellsOf(line).slice(1).some(Boolean));
    if (row !== undefined) throw lines.refuse(row, `it has several columns. ${CHOOSE}`);
    return { lines, delimiter, top, names };
  }

  const cells = names.length > 1 || !sample.length ? names : rowAt(lines, sample[0], delimiter).cells;
  const matches = names.filter(isChosen).length;
  const index = matches ? names.findIndex(isChosen) : Number(column) - 1;
  if (index in cells && matches < 2) {
    return { lines, delimiter, top, names, chosen: { index, width: cells.length } };
  }
  const choices = cells.slice(0, 20).map((name, i) => `${i + 1} (${quote(name)})`);
  const problem = `${matches ? 'more than one' : 'no'} column is ${quote(column)}`;
  throw lines.refuse(Math.max(top - 1, 0), `${problem}. Give --column one of ${choices.join(', ')}.`);
}
