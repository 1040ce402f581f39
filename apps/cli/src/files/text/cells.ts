import Papa from 'papaparse';
import { type Lines, MAX_ROW_BYTES } from './lines.js';

/** Without spaces and quotes. */
export function bare(cell: string): string {
  const text = cell.replaceAll('\u200b', '').trim();
  return /^=?["'](.*?)["']?$/s.exec(text)?.[1].trim() ?? text;
}

/** Without empty columns at its end. */
export function filled(line: string): string {
  return line.replace(/(?<![\s,;\u200b])[\s,;\u200b]+$/, '');
}

/** What Excel's `sep=` names, or else the delimiter in most lines. */
export function delimiterOf(text: string): string {
  const lines = text.replace(/"[^"]*"/g, '').split('\n');
  const uses = (delimiter: string): number => lines.filter((line) => line.includes(delimiter)).length;
  return /^"?sep=(.)/.exec(text)?.[1] ?? ['\t', ';', ','].sort((a, b) => uses(b) - uses(a))[0];
}

export function split(text: string, delimiter: string): Papa.ParseResult<string[]> {
  return new Papa.Parser({ delimiter, newline: '\r\n' }).parse(text.replace(/" +$/, '"'), 0, false);
}

/** A quoted cell may carry the row on to a later line, `last`. */
export function rowAt(lines: Lines, line: number, delimiter: string): { cells: string[]; last: number } {
  for (let last = line, text = lines.text(line); ; ) {
    const { data, errors } = split(text, delimiter);
    if (errors.length === 0) return { cells: data[0] ?? [], last };
    do {
      if (errors[0].code !== 'MissingQuotes' || ++last === lines.count || text.length > MAX_ROW_BYTES) {
        throw lines.refuse(line, 'a quoted cell has no proper end. Write a quote inside one as "".');
      }
      text += `\n${lines.text(last)}`;
    } while (!lines.text(last).includes('"'));
  }
}
