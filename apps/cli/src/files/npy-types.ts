import type { KeyArray, KeyType, Order } from '@vrdx/core';
import { KEY_ARRAYS } from '@vrdx/core/internal';
import type { ItemArray, Items } from './binary.js';

/** A NumPy type, and how its items become keys that have their order. No bit is lost on the way back. */
export interface NpyType {
  readonly Type: ItemArray;
  readonly keyType: KeyType;
  /** Absent where the items are keys already. `keys` is `items` where they have one type. */
  readonly convert?: {
    toKeys(items: Items, keys: KeyArray, order: Order): void;
    toItems(keys: KeyArray, items: Items, order: Order): void;
  };
}

const copy = (from: Items, to: Items): void => (to as Int32Array).set(from as Int32Array);
const WIDEN = { toKeys: copy, toItems: copy };

/** A float16 becomes the f32 with the same sign, exponent field and fraction; infinity and NaN stay such. */
const HALF: NpyType['convert'] = {
  toKeys(items, keys) {
    const words = new Uint32Array(keys.buffer);
    for (let i = 0; i < words.length; i++) {
      const half = items[i] as number;
      const special = (half & 0x7c00) === 0x7c00 ? 0x7f800000 : 0;
      words[i] = ((half & 0x8000) << 16) | special | ((half & 0x7fff) << 13);
    }
  },
  toItems(keys, items) {
    const words = new Uint32Array(keys.buffer);
    for (let i = 0; i < words.length; i++)
      items[i] = ((words[i] >>> 16) & 0x8000) | ((words[i] >>> 13) & 0x7fff);
  },
};

/** NaT is the least i64, and so last when descending. Taking 1 from every time wraps it to the greatest. */
function shiftTimes(step: bigint): (from: Items, to: Items, order: Order) => void {
  return (from, to, order) => {
    if (order === 'descending') copy(from, to);
    else for (let i = 0; i < to.length; i++) to[i] = (from[i] as bigint) + step;
  };
}
const TIME: NpyType = {
  Type: BigInt64Array,
  keyType: 'i64',
  convert: { toKeys: shiftTimes(-1n), toItems: shiftTimes(1n) },
};

const asKeys = (keyType: KeyType): NpyType => ({ Type: KEY_ARRAYS[keyType], keyType });

const TYPES: Readonly<Record<string, NpyType | undefined>> = {
  b1: { Type: Uint8Array, keyType: 'u32', convert: WIDEN },
  u1: { Type: Uint8Array, keyType: 'u32', convert: WIDEN },
  u2: { Type: Uint16Array, keyType: 'u32', convert: WIDEN },
  u4: asKeys('u32'),
  u8: asKeys('u64'),
  i1: { Type: Int8Array, keyType: 'i32', convert: WIDEN },
  i2: { Type: Int16Array, keyType: 'i32', convert: WIDEN },
  i4: asKeys('i32'),
  i8: asKeys('i64'),
  f2: { Type: Uint16Array, keyType: 'f32', convert: HALF },
  f4: asKeys('f32'),
  f8: asKeys('f64'),
  M8: TIME,
  m8: TIME,
};

/** The type of a `descr` such as `<f4` or `>M8[ns]`, if it can be sorted. */
export function npyTypeOf(descr: string): NpyType | undefined {
  return TYPES[/^[<>=|]?([a-zM]\d)(?:\[\w+\])?$/.exec(descr)?.[1] ?? ''];
}
