import type { KeyType } from '@vrdx/core';
import { badFile, type Input, quote } from '../input.js';
import type { KeyFile } from '../types.js';
import { Column } from './column.js';
import { whyNotANumber } from './diagnose.js';
import { Header } from './header.js';
import { KeyTypeFinder } from './key-type.js';
import { decodeBytes, forEachLine, isText } from './lines.js';
import {
  cellOf,
  type Decimal,
  type ParsedNumber,
  parseFraction,
  parseInteger,
  parseNumber,
  parseShort,
} from './numbers.js';
import { encodeText } from './write.js';

export interface TextOptions {
  readonly type?: KeyType;
  readonly decimal?: Decimal;
  /** How many lines at the top are no numbers, whatever they look like. */
  readonly headerLines?: number;
}

/** One number on each line, below any comments and a column's name. */
export async function readText(input: Input, options: TextOptions): Promise<KeyFile> {
  if (!isText(input)) {
    const fix =
      'Save it as UTF-8, or as UTF-16 with a byte order mark. For raw binary, add --format raw and --type.';
    throw badFile(input, `it holds bytes that are not text. ${fix}`);
  }
  const { decimal, headerLines } = options;
  const mark = (decimal === 'comma' ? ',' : '.').charCodeAt(0);
  const column = new Column(input);
  const finder = new KeyTypeFinder(input, options.type);
  const header = new Header();
  let firstBlank: { line: number; keysAbove: number } | undefined;

  const readNumber = (number: ParsedNumber, cell: string, line: number): void => {
    finder.take(number, { cell, line });
    const { value, integer } = number;
    column.push(value, integer === undefined ? 0 : Number(integer - BigInt(value)));
  };

  const readAnyLine = (bytes: string, line: number): void => {
    const cell = cellOf(decodeBytes(bytes));
    const number = parseNumber(cell, decimal);
    if (number) {
      readNumber(number, cell, line);
    } else if (cell === '') {
      if (column.count > 0) firstBlank ??= { line, keysAbove: column.count };
    } else if (column.count > 0 || headerLines !== undefined || !header.take(bytes, cell)) {
      const why = column.count > 0 ? whyNotANumber(cell, decimal) : header.whyNotTaken(cell, line, decimal);
      throw badFile(input, `${quote(cell)} ${why}`, `line ${line}`);
    }
  };

  await forEachLine(input, (text, start, end, line) => {
    if (line <= (headerLines ?? 0)) {
      header.lines.push(text.slice(start, end));
      return;
    }
    const short = parseShort(text, start, end, mark);
    if (!Number.isNaN(short) && finder.isSettled(short)) return column.push(short);
    const bytes = text.slice(start, end);
    const integer = parseInteger(bytes);
    if (integer) return readNumber(integer, bytes, line);
    const fraction = decimal === 'comma' ? Number.NaN : parseFraction(bytes);
    if (!Number.isNaN(fraction) && finder.isSettled(fraction)) return column.push(fraction);
    readAnyLine(bytes, line);
  });

  const keyType = finder.keyTypeOf(column);
  const keys = column.drain(keyType);
  return {
    keyType,
    keys,
    header: header.lines.map(decodeBytes),
    gap: firstBlank && firstBlank.keysAbove < keys.length ? firstBlank.line : undefined,
    *encodeKeys(onProgress) {
      for (const bytes of header.lines) yield Buffer.from(`${bytes}\n`, 'latin1');
      yield* encodeText(keys, onProgress, decimal);
    },
    encodeIndices: encodeText,
  };
}
