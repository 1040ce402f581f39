export type KeyType = 'u32' | 'i32' | 'f32' | 'u64' | 'i64' | 'f64';
export type Order = 'ascending' | 'descending';
export type ValueMode = 'none' | 'u32' | 'indices';
export type KeyArray =
  Uint32Array | Int32Array | Float32Array | BigUint64Array | BigInt64Array | Float64Array;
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
