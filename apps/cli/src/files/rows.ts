import type { KeyArray, Order } from '@vrdx/core';
import { UsageError } from '../exit.js';
import { formatCount } from '../output.js';
import type { Input } from './input.js';
import { allocate } from './memory.js';
import type { ReadOptions, Sorter } from './types.js';

/** `what` has `length` keys. */
export function checkTop({ top = 0 }: ReadOptions, length: number, what: string): void {
  if (top <= length) return;
  throw new UsageError(
    `--top is ${formatCount(top)}, and ${what} has ${formatCount(length)}. Take at most that many.`,
  );
}

/** Gives the keys of each row in order, or with `argsort` their positions. It may reorder `keys`. */
export async function sortRows(
  sorter: Sorter,
  keys: KeyArray,
  how: { order: Order; rowLength?: number },
  { argsort, top }: ReadOptions,
): Promise<KeyArray> {
  if (top !== undefined && keys.length) {
    const best = await sorter.topK(keys, { ...how, k: top });
    return argsort ? best.indices : best.keys;
  }
  if (argsort) return sorter.argsort(keys, how);
  await sorter.sort(keys, how);
  return keys;
}

/** Transposes each of the matrices that fill `keys`. It moves words, as storing a float may change a NaN. */
export function transposed(
  input: Pick<Input, 'name'>,
  keys: KeyArray,
  rows: number,
  columns: number,
): KeyArray {
  if (rows <= 1 || columns <= 1) return keys;
  const result = allocate(input, keys.constructor as new (length: number) => KeyArray, keys.length);
  const [from, to] = [keys, result].map(
    (each) => new Int32Array(each.buffer, each.byteOffset, each.byteLength / 4),
  );
  const width = keys.BYTES_PER_ELEMENT / 4;
  for (let start = 0, at = 0; start < keys.length; start += rows * columns) {
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const place = (start + column * rows + row) * width;
        for (let word = 0; word < width; word++) to[place + word] = from[at++];
      }
    }
  }
  return result;
}
