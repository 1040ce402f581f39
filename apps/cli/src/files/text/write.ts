import { allocate } from '../memory.js';
import type { OnProgress } from '../types.js';
import { rowAt } from './cells.js';
import type { Column } from './column.js';

export const BATCH = 4096;
/** Each sweep fills a part of the output. Reading rows at random is slower. */
const SWEEPS = 6;

/** The header, and then the user's own rows, all or some, with one line end. It overwrites `rows`. */
export function* encodeRows(column: Column, rows: Uint32Array, onProgress: OnProgress): Iterable<Buffer> {
  const { starts, count, layout } = column;
  const { lines, delimiter, top, chosen } = layout;
  for (let line = 0; line < top; line++) yield lines.bytes(line);
  const model = lines.bytes(top ? top - 1 : chosen ? rowAt(lines, 0, delimiter).last : 0);
  const lineEnd = Buffer.from(/[\r\n]+/.exec(`${model}`)?.[0] ?? '\n');
  const places = allocate(lines.input, Uint32Array, count).fill(rows.length);
  for (let place = 0; place < rows.length; place++) places[rows[place]] = place;
  const lastOf = (row: number): number =>
    chosen && starts[row + 1] !== starts[row] + 1 ? rowAt(lines, starts[row], delimiter).last : starts[row];
  const sizes = rows;
  for (let row = 0; row < count; row++) {
    if (places[row] === rows.length) continue;
    let size = lineEnd.length;
    for (let line = starts[row], last = lastOf(row); line <= last; line++) {
      size += lines.end(line, line < last) - lines.start(line);
    }
    sizes[places[row]] = size;
  }
  const gather = (from: number, offsets: Float64Array, part: Buffer): void => {
    for (let row = 0; row < count; row++) {
      const slot = places[row] - from;
      if (slot < 0 || slot >= offsets.length - 1) continue;
      let to = offsets[slot];
      for (let line = starts[row], last = lastOf(row); line <= last; line++) {
        const page = lines.page(line);
        for (let at = lines.start(line), end = lines.end(line, line < last); at < end; at++)
          part[to++] = page[at];
      }
      for (let at = 0; at < lineEnd.length; at++) part[to++] = lineEnd[at];
    }
  };
  for (let from = 0, slots = 0; from < rows.length; from += slots) {
    onProgress(from / rows.length);
    slots = Math.min(Math.ceil(count / SWEEPS), rows.length - from);
    const offsets = allocate(lines.input, Float64Array, slots + 1);
    for (let slot = 0; slot < slots; slot++) offsets[slot + 1] = offsets[slot] + sizes[from + slot];
    const part = Buffer.from(allocate(lines.input, ArrayBuffer, offsets[slots]));
    gather(from, offsets, part);
    for (let slot = 0; slot < slots; slot += BATCH) yield part.subarray(offsets[slot], offsets[slot + BATCH]);
  }
}
