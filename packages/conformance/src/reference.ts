import type { KeyArray, Order, ValueArray } from '@vrdx/core';

// A comparison sort of the keys' numeric values. It shares no code, and no bit trick, with the product.

export interface Ordering {
  readonly order?: Order;
  readonly bits?: readonly [number, number];
  readonly rowLength?: number;
  readonly segments?: Uint32Array;
}

/** The keys with every bit outside the range cleared. */
function masked(keys: KeyArray, [start, end]: readonly [number, number]): KeyArray {
  const mask = 2n ** BigInt(end) - 2n ** BigInt(start);
  const width = keys.BYTES_PER_ELEMENT / 4;
  const masks = [Number(mask % 2n ** 32n), Number(mask / 2n ** 32n)];
  const { buffer } = wordsOf(keys).map((word, i) => word & masks[i % width]);
  return new (keys.constructor as new (buffer: ArrayBuffer) => KeyArray)(buffer);
}

/** Keys compare by `major`, then by `minor`: one double cannot hold 64 bits, or tell -0 from +0. */
function comparable(keys: KeyArray): { major: Float64Array; minor: Float64Array } {
  const major = new Float64Array(keys.length);
  const minor = new Float64Array(keys.length);
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    if (typeof key === 'bigint') {
      major[i] = Number(key >> 32n);
      minor[i] = Number(key & 0xffffffffn);
    } else {
      major[i] = key;
      minor[i] = Object.is(key, -0) ? -1 : 0;
    }
  }
  return { major, minor };
}

function wholeOrder(keys: KeyArray, { order, bits }: Ordering): Uint32Array {
  const { major, minor } = comparable(bits ? masked(keys, bits) : keys);
  const direction = order === 'descending' ? -1 : 1;
  const numbers: number[] = [];
  const nans: number[] = [];
  for (let i = 0; i < keys.length; i++) (Number.isNaN(keys[i]) ? nans : numbers).push(i);
  numbers.sort((a, b) => {
    if (major[a] !== major[b]) return major[a] < major[b] ? -direction : direction;
    if (minor[a] !== minor[b]) return minor[a] < minor[b] ? -direction : direction;
    return a - b;
  });
  return new Uint32Array(numbers.concat(nans));
}

/** The input position of each key of the sorted array. */
export function referenceOrder(keys: KeyArray, ordering: Ordering = {}): Uint32Array {
  const { rowLength = keys.length || 1 } = ordering;
  const { segments = Array.from({ length: keys.length / rowLength + 1 }, (_, row) => row * rowLength) } =
    ordering;
  const positions = new Uint32Array(keys.length).map((_, i) => i);
  for (let i = 0; i + 1 < segments.length; i++) {
    const start = Math.min(segments[i], keys.length);
    const own = wholeOrder(keys.subarray(start, segments[i + 1]), ordering);
    positions.set(
      own.map((position) => start + position),
      start,
    );
  }
  return positions;
}

/** Those positions as a sort gives them: in rows, they count from the row's start. */
export function indicesOf(positions: Uint32Array, { rowLength }: Ordering): Uint32Array {
  return rowLength ? positions.map((position) => position % rowLength) : positions;
}

/** The positions of the first `k` keys of each sorted row. The default order is descending. */
export function referenceTop(
  keys: KeyArray,
  { k, rowLength, order = 'descending' }: Ordering & { readonly k: number },
): Uint32Array {
  return referenceOrder(keys, { order, rowLength }).filter((_, i) => i % (rowLength ?? keys.length) < k);
}

/** Arrays are copied and compared as words, because reading a NaN as a number can change its payload. */
export function wordsOf(array: KeyArray | ValueArray): Uint32Array {
  return new Uint32Array(array.buffer, array.byteOffset, array.byteLength / 4);
}

/** The words of `array[order[0]]`, `array[order[1]]` and so on. */
export function gather(array: KeyArray | ValueArray, order: Uint32Array): Uint32Array {
  const words = wordsOf(array);
  const width = array.BYTES_PER_ELEMENT / 4;
  const gathered = new Uint32Array(order.length * width);
  for (let i = 0; i < order.length; i++) {
    for (let word = 0; word < width; word++) gathered[i * width + word] = words[order[i] * width + word];
  }
  return gathered;
}
