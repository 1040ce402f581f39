import type { KeyType } from '@vrdx/core';
import { badFile, type Input, quote } from '../input.js';
import type { KeyFile } from '../types.js';
import { Column } from './column.js';
import { isComment, looksLikeHeader, whyNotANumber } from './diagnose.js';
import { KeyTypeFinder } from './key-type.js';
import { decodeBytes, forEachLine, isText } from './lines.js';
import { cellOf, type Decimal, parseNumber, parseShort } from './numbers.js';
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
  const header: string[] = [];
  let named = false;

  const takeAsHeader = (cell: string): boolean => {
    if (headerLines !== undefined || column.count > 0) return false;
    if (isComment(cell)) return true;
    if (named) return false;
    named = looksLikeHeader(cell);
    return named;
  };

  const readAnyLine = (bytes: string, line: number): void => {
    const cell = cellOf(decodeBytes(bytes));
    if (cell === '') return;
    const number = parseNumber(cell, decimal);
    if (number) {
      finder.take(number, { cell, line });
      const { value, integer } = number;
      column.push(value, integer === undefined ? 0 : Number(integer - BigInt(value)));
    } else if (takeAsHeader(cell)) {
      header.push(bytes);
    } else {
      const mayBeHeader = column.count === 0 && !parseNumber(cell, 'point') && !parseNumber(cell, 'comma');
      const orHeader = mayBeHeader ? ` If it is a header, add --header-lines ${line}.` : '';
      throw badFile(input, `${quote(cell)} ${whyNotANumber(cell, decimal)}${orHeader}`, `line ${line}`);
    }
  };

  await forEachLine(input, (text, start, end, line) => {
    if (line <= (headerLines ?? 0)) {
      header.push(text.slice(start, end));
      return;
    }
    const value = parseShort(text, start, end, mark);
    if (!Number.isNaN(value) && finder.isSettled(value)) column.push(value);
    else readAnyLine(text.slice(start, end), line);
  });

  const keyType = finder.keyTypeOf(column);
  const keys = column.drain(keyType);
  return {
    keyType,
    keys,
    header: header.map(decodeBytes),
    *encodeKeys(onProgress) {
      for (const bytes of header) yield Buffer.from(`${bytes}\n`, 'latin1');
      yield* encodeText(keys, onProgress, decimal);
    },
    encodeIndices: encodeText,
  };
}
