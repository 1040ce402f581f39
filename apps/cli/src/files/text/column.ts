import { quote } from '../input.js';
import { allocate, release } from '../memory.js';
import type { Decimal } from '../types.js';
import { bare, filled, rowAt, split } from './cells.js';
import { CHOOSE, type Layout } from './layout.js';
import { parseBytes, plainOf, SAFE_DIGITS } from './numbers.js';

/** One decimal mark's reading. */
export class Column {
  count = 0;
  missing = 0;
  /** For each row, the nearest f64 and the line where it starts. */
  readonly values: Float64Array;
  readonly starts: Uint32Array;
  /** Whether numbers may share an f64. */
  rounded = false;
  /** The first line that is blank above a number; may mean the other mark; is no number. */
  gap?: number;
  doubt?: number;
  failure = Infinity;

  constructor(
    readonly layout: Layout,
    readonly decimal: Decimal,
  ) {
    const { lines, delimiter, top, chosen } = layout;
    this.values = allocate(lines.input, Float64Array, lines.count - top);
    this.starts = allocate(lines.input, Uint32Array, lines.count - top);
    // Where semicolons part the columns, a dot often groups thousands.
    const doubtful = delimiter === ';' ? /[., ]/ : /[, ]/;
    const isQuick = !chosen && delimiter !== ';' && decimal === 'point';
    for (let line = top, blank: number | undefined; line < lines.count; line++) {
      this.starts[this.count] = line;
      const start = lines.start(line);
      const end = lines.end(line);
      let value = isQuick ? parseBytes(lines.page(line), start, end) : Number.NaN;
      if (Number.isNaN(value)) {
        const { cell, last } = this.cellAt(line);
        if (cell === undefined) {
          blank ??= line;
          continue;
        }
        const plain = plainOf(cell, decimal);
        if (!plain) {
          this.failure = line;
          return;
        }
        if (doubtful.test(cell)) this.doubt ??= line;
        if (plain === 'NaN' && !/nan/i.test(cell)) this.missing++;
        this.rounded ||= plain.length > SAFE_DIGITS || /e[-+]?\d{3}/i.test(plain);
        value = Number(plain);
        line = last;
      } else this.rounded ||= end - start > SAFE_DIGITS;
      this.gap = blank;
      // Adding 0 turns -0 into 0.
      this.values[this.count++] = value + 0;
    }
  }

  /** A blank line has no cell. */
  cellAt(line: number): { cell?: string; last: number } {
    const { lines, delimiter, chosen } = this.layout;
    const text = chosen ? lines.text(line).trim() : filled(lines.text(line));
    if (!chosen) return { cell: text ? bare(text) : undefined, last: line };
    const { cells, last } = rowAt(lines, line, delimiter);
    if (cells.slice(chosen.width).some(bare)) {
      const fix = 'Quote cells that hold the delimiter, or give --header-lines.';
      throw lines.refuse(line, `it has more cells than the first row's ${chosen.width}. ${fix}`);
    }
    return { cell: cells.length > 1 || text ? bare(cells[chosen.index] ?? '') : undefined, last };
  }

  plainAt(line: number, decimal = this.decimal): string {
    return plainOf(this.cellAt(line).cell ?? '', decimal) ?? '';
  }

  refuse(line: number, problem: string): Error {
    return this.layout.lines.refuse(line, `${quote(this.cellAt(line).cell ?? '')} ${problem}`);
  }
}

function whyNotANumber(column: Column): string {
  const { layout, decimal, failure: line, count, missing } = column;
  if (column.plainAt(line, decimal === 'point' ? 'comma' : 'point')) {
    return `is not a number with a decimal ${decimal}. Correct it, or change --decimal.`;
  }
  const cells = layout.chosen ? [] : split(filled(layout.lines.text(line)), layout.delimiter).data[0];
  const fix = cells.length > 1 ? CHOOSE : 'Write one alone, as in 12, -0.5, 1e3, nan or inf.';
  return `is not a number. ${fix}${count > missing ? '' : ` If it is a header, add --header-lines ${line + 1}.`}`;
}

/** By default, takes the one mark that reads the whole file. */
export function readColumn(layout: Layout, decimal?: Decimal): Column {
  let column = new Column(layout, decimal ?? 'point');
  const line = column.doubt ?? column.failure;
  if (!decimal && line < Infinity) {
    let other = new Column(layout, 'comma');
    if (other.failure > column.failure) [column, other] = [other, column];
    const text = layout.chosen ? '' : layout.lines.text(line).trim();
    const isPair = column.decimal === 'comma' && layout.names.length !== 1 && /^[-+]?\d*,\d+,*$/.test(text);
    if (column.failure === Infinity && (other.failure === Infinity || isPair || /\d \d/.test(text))) {
      const marks = [column.decimal, other.decimal].filter((mark) => column.plainAt(line, mark));
      const fixes = marks.map(
        (mark) => `--decimal ${mark} if it means ${Number(column.plainAt(line, mark))}`,
      );
      const columns = layout.delimiter === ',' && !layout.chosen ? ` Or are these two cells? ${CHOOSE}` : '';
      throw column.refuse(line, `is ambiguous. Add ${fixes.join(', or ')}.${columns}`);
    }
    [other.values, other.starts].forEach(release);
  }
  if (column.failure < Infinity) throw column.refuse(column.failure, whyNotANumber(column));
  return column;
}
