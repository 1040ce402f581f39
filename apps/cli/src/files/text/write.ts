import { allocate } from '../memory.js';
import type { OnProgress } from '../types.js';
import { rowAt } from './cells.js';
import type { Column } from './column.js';

const BATCH = 2048;

export function* batches(rows: Uint32Array, onProgress: OnProgress): Iterable<Uint32Array> {
  for (let start = 0; start < rows.length; start += BATCH) {
    onProgress(start / rows.length);
    yield rows.subarray(start, start + BATCH);
  }
}

function copyRows({ layout, starts }: Column, rows: Uint32Array, lineEnd: Buffer): Buffer {
  const { lines, delimiter, chosen } = layout;
  // Short loops fetch the rows into the cache several at a time.
  const [firsts, ahead] = [rows.slice(), rows.slice()];
  for (let i = 0; i < rows.length; i++) firsts[i] = starts[rows[i]];
  for (let i = 0; i < rows.length; i++) ahead[i] = lines.start(firsts[i]);
  for (let i = 0; i < rows.length; i++) ahead[i] = lines.page(firsts[i])[ahead[i]];
  const lasts = firsts.map((first, i) =>
    chosen && starts[rows[i] + 1] !== first + 1 ? rowAt(lines, first, delimiter).last : first,
  );
  let size = rows.length * lineEnd.length;
  for (let i = 0; i < rows.length; i++) {
    for (let line = firsts[i]; line <= lasts[i]; line++) size += lines.end(line, true) - lines.start(line);
  }
  const chunk = Buffer.from(allocate(lines.input, ArrayBuffer, size));
  let to = 0;
  for (let i = 0; i < rows.length; i++) {
    for (let line = firsts[i]; line <= lasts[i]; line++) {
      const page = lines.page(line);
      const end = lines.end(line, line < lasts[i]);
      for (let at = lines.start(line); at < end; at++) chunk[to++] = page[at];
    }
    for (let at = 0; at < lineEnd.length; at++) chunk[to++] = lineEnd[at];
  }
  return chunk.subarray(0, to);
}

/** The header, and then the user's own rows, all with the same line end. */
export function* encodeRows(column: Column, batches: Iterable<Uint32Array>): Iterable<Buffer> {
  const { lines, delimiter, top, chosen } = column.layout;
  for (let line = 0; line < top; line++) yield lines.bytes(line);
  const model = lines.bytes(top ? top - 1 : chosen ? rowAt(lines, 0, delimiter).last : 0);
  const lineEnd = Buffer.from(/[\r\n]+/.exec(`${model}`)?.[0] ?? '\n');
  for (const rows of batches) yield copyRows(column, rows, lineEnd);
}
