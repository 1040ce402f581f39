import { checkChoice } from './checks.js';
import { divideUp, type Expression, multiply } from './plan/expression.js';

export type KeyType = 'u32' | 'i32' | 'f32' | 'u64' | 'i64' | 'f64';
/** In a GPU buffer, two of these share a word. */
export type NarrowKeyType = 'u16' | 'i16' | 'f16' | 'bf16';
export type Order = 'ascending' | 'descending';
export type ValueMode = 'none' | 'u32' | 'indices';
export type KeyArray =
  Uint32Array | Int32Array | Float32Array | BigUint64Array | BigInt64Array | Float64Array;
/** Where the program's libraries have none, `never`. */
type Float16 = typeof globalThis extends { Float16Array: { prototype: infer Instance } } ? Instance : never;
export type NarrowKeyArray = Uint8Array | Uint8ClampedArray | Int8Array | Uint16Array | Int16Array | Float16;
export type AnyKeyArray = KeyArray | NarrowKeyArray;
export type ValueArray = Uint32Array | Int32Array | Float32Array;

export const KEY_ARRAYS = {
  u32: Uint32Array,
  i32: Int32Array,
  f32: Float32Array,
  u64: BigUint64Array,
  i64: BigInt64Array,
  f64: Float64Array,
} as const;

export const KEY_TYPES = Object.keys(KEY_ARRAYS) as readonly KeyType[];

export function keyBytes(keyType: KeyType): 4 | 8 {
  return KEY_ARRAYS[keyType].BYTES_PER_ELEMENT as 4 | 8;
}

/** What to sort, with every default filled in and every value checked. */
export interface SortRequest {
  readonly keyType: KeyType;
  readonly maxCount: number;
  readonly values: ValueMode;
  readonly order: Order;
  /** The bits that order the keys, end exclusive. They reach the top unless the keys are unsigned. */
  readonly bits: readonly [number, number];
  /** Whether the keys are only read. */
  readonly keepKeys?: boolean;
  readonly narrow?: Narrow;
  /** For a trial: the bits of buckets and of parts in the kernels that it tries. */
  readonly digitBits?: readonly number[];
  /** The passes clamp their indices, because the driver's ranking may be wrong. */
  readonly onTrial?: boolean;
}

/** Says that keys are packed, and are loaded as 32-bit keys whose top half orders them. `NARROW` of lib/narrow. */
export type Narrow = 1 | 2;

const WIDENED = { u16: 'u32', i16: 'i32', f16: 'f32', bf16: 'f32' } as const;

/** Checks a caller's `keyType`, and gives the type that kernels see. */
export function keyFormatOf(keyType: KeyType | NarrowKeyType): Pick<SortRequest, 'keyType' | 'narrow'> {
  checkChoice<string>(keyType, 'keyType', [...Object.keys(WIDENED), ...KEY_TYPES]);
  if (!(keyType in WIDENED)) return { keyType: keyType as KeyType };
  return { keyType: WIDENED[keyType as NarrowKeyType], narrow: keyType === 'f16' ? 2 : 1 };
}

/** The bytes of this many keys in a buffer: whole words. */
export function sizeOfKeys(
  { keyType, narrow }: Pick<SortRequest, 'keyType' | 'narrow'>,
  count: Expression,
): Expression {
  return multiply(narrow ? divideUp(count, 2) : count, keyBytes(keyType));
}

/** The parameters of lib/key: XOR, then AND, turns a key into an unsigned number that ascends. */
export function keyOrder({ keyType, order, bits }: Pick<SortRequest, 'keyType' | 'order' | 'bits'>) {
  const reverse = order === 'descending' ? -1 : 0;
  const top = reverse ^ (keyType[0] === 'u' ? 0 : 1 << 31);
  const below = (bit: number): number => 2 ** Math.min(Math.max(bit, 0), 32) - 1;
  const mask = (first: number): number => below(bits[1] - first) - below(bits[0] - first);
  return {
    flipLow: keyBytes(keyType) === 8 ? reverse : top,
    flipHigh: top,
    maskLow: mask(0),
    maskHigh: mask(32),
  };
}
