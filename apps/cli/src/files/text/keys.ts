import type { KeyArray, KeyType, Order } from '@vrdx/core';
import { KEY_ARRAYS } from '@vrdx/core/internal';
import { Decimal as Exact } from 'decimal.js';
import { allocate, release } from '../memory.js';
import type { Column } from './column.js';

function integerOf(plain: string): bigint | undefined {
  if (/^-?\d{1,20}$/.test(plain)) return BigInt(plain);
  const exact = new Exact(plain);
  if (exact.isInteger() && exact.e < 20) return BigInt(exact.toFixed());
}

function narrowestType(values: Float64Array): KeyType {
  let [min, max] = [0, 0];
  for (let row = 0; row < values.length; row++) {
    if (!Number.isInteger(values[row])) return 'f64';
    min = Math.min(min, values[row]);
    max = Math.max(max, values[row]);
  }
  if (min === 0) return max < 2 ** 32 ? 'u32' : 'u64';
  return min >= -(2 ** 31) && max < 2 ** 31 ? 'i32' : 'i64';
}

/** Integer keys are exact. Close numbers may share a float key. */
export function keysOf(column: Column, asked?: KeyType): [KeyType, KeyArray] {
  const values = column.values.subarray(0, column.count);
  const type = asked ?? narrowestType(values);
  if (type[0] === 'f') return ['f64', values];
  const keys = allocate<KeyArray>(column.layout.lines.input, KEY_ARRAYS[type], values.length);
  const toKey = keys.BYTES_PER_ELEMENT === 8 ? BigInt : Number;
  let fits = true;
  for (let row = 0; row < values.length; row++) {
    const integer = column.rounded ? integerOf(column.plainAt(column.starts[row])) : values[row];
    if (integer !== undefined && Number.isInteger(values[row])) {
      keys[row] = toKey(integer);
      if (keys[row] === toKey(integer)) continue;
    }
    fits = false;
    if (!asked) break;
    if (Number.isNaN(values[row])) continue;
    throw column.refuse(column.starts[row], `is not an integer that ${asked} holds. Leave out --type.`);
  }
  release(fits ? values : keys);
  return fits ? [type, keys] : ['f64', values];
}

/** Orders rows that share a key by their exact values. */
export function breakTies(column: Column, keys: KeyArray, rows: Uint32Array, order: Order): void {
  const direction = order === 'ascending' ? 1 : -1;
  const plain = (row: number): string => column.plainAt(column.starts[row]);
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    while (end < rows.length && keys[end] === keys[start]) end++;
    if (end - start === 1) continue;
    const [tied, first] = [rows.subarray(start, end), plain(rows[start])];
    if (tied.every((row) => plain(row) === first)) continue;
    const exact = Array.from(tied, (row) => ({ row, value: new Exact(plain(row)) }));
    tied.set(exact.sort((a, b) => direction * a.value.cmp(b.value)).map(({ row }) => row));
  }
}
