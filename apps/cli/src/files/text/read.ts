import type { Order } from '@vrdx/core';
import { formatCount } from '../../output.js';
import { asSaved } from '../encoding.js';
import { badFile, type Input, quote } from '../input.js';
import { allocate, release } from '../memory.js';
import { checkTop } from '../rows.js';
import type { Encode, KeyFile, ReadOptions, Sorter } from '../types.js';
import { readColumn } from './column.js';
import { breakTies, keysOf } from './keys.js';
import { findLayout } from './layout.js';
import { Lines } from './lines.js';
import { BATCH, encodeRows } from './write.js';

export async function readText(input: Input, options: ReadOptions): Promise<KeyFile> {
  const lines = await new Lines(input).read();
  const column = readColumn(findLayout(lines, options), options.decimal);
  const { count, missing, gap, layout } = column;
  const header = Array.from({ length: layout.top }, (_, line) => lines.text(line));
  const shown = quote(header.join(' '));
  if (header.length && !count) throw badFile(input, `no number is below the header or comments, ${shown}.`);
  checkTop(options, count, input.name);
  const [keyType, keys] = keysOf(column, options.type);

  const notices: string[] = [];
  if (header.length && options.headerLines === undefined) notices.push(`${shown} is taken as a header.`);
  const index = layout.chosen?.index ?? -1;
  const name = layout.names[index];
  if (layout.chosen) notices.push(`Column ${index + 1}, ${name ? quote(name) : 'unnamed'}, is the key.`);
  if (column.decimal === 'comma' && !options.decimal) notices.push('The comma is taken as the decimal mark.');
  if (missing) notices.push(`Missing values go last: ${formatCount(missing)} of ${formatCount(count)}.`);
  if (options.argsort && gap !== undefined) {
    notices.push(
      `Line ${gap + 1} is blank, and positions count numbers alone. If one is missing, write nan.`,
    );
  }

  const sort = async (sorter: Sorter, order: Order): Promise<Encode> => {
    const rows = allocate(input, Uint32Array, count);
    for (let row = 0; row < count; row++) rows[row] = row;
    await sorter.sort(keys, { order, values: rows });
    if (keyType === 'f64' && column.rounded) breakTies(column, keys, rows, order);
    release(keys);
    const first = rows.subarray(0, options.top);
    return function* (onProgress) {
      if (!options.argsort) return yield* asSaved(input, encodeRows(column, first, onProgress));
      for (let at = 0; at < first.length; at += BATCH) yield `${first.subarray(at, at + BATCH).join('\n')}\n`;
    };
  };
  return { keyType, count, header, notices, keys: () => keys, sort };
}
