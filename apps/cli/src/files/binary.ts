import type { KeyArray, KeyType } from '@vrdx/core';
import { KEY_ARRAYS, keyBytes } from '@vrdx/core/internal';
import { badFile, CHUNK_BYTES, checkKeyCount, type Input } from './input.js';
import { allocate, hold, release } from './memory.js';
import { checkTop, sortRows } from './rows.js';
import type { KeyFile, OnProgress, ReadOptions } from './types.js';

/** The items of a binary file, which may be narrower than any key. */
export type Items = KeyArray | Uint8Array | Int8Array | Uint16Array | Int16Array;
export type ItemArray<T extends Items = Items> = {
  new (length: number): T;
  readonly BYTES_PER_ELEMENT: number;
};

/** The bytes of `items` in pieces, because one Buffer, or one write, cannot span a large array. */
function* pieces(items: Items): Iterable<Buffer> {
  for (let at = 0; at < items.byteLength; at += CHUNK_BYTES) {
    yield Buffer.from(items.buffer, items.byteOffset + at, Math.min(CHUNK_BYTES, items.byteLength - at));
  }
}

function swapBytes(piece: Buffer, { BYTES_PER_ELEMENT: width }: Items): Buffer {
  return width === 1 ? piece : piece[`swap${(8 * width) as 16 | 32 | 64}`]();
}

interface Layout<T extends Items> {
  readonly Type: ItemArray<T>;
  readonly start: number;
  readonly bigEndian: boolean;
  /** Throws unless the items may take this many bytes. */
  checkLength(bytes: number): void;
}

/** Reads the items that run from `layout.start` to the end. A file's length is checked before it is read. */
export async function readItems<T extends Items>(input: Input, layout: Layout<T>): Promise<T> {
  const { Type, start } = layout;
  const width = Type.BYTES_PER_ELEMENT;
  const held: Buffer[] = [];
  let length = input.size === undefined ? 0 : input.size - start;
  if (input.size === undefined) {
    for await (const chunk of input.chunks(start)) {
      held.push(hold(input, [chunk]));
      length += chunk.length;
      checkKeyCount(input, length / width);
    }
  }
  layout.checkLength(length);
  checkKeyCount(input, length / width);

  const items = allocate(input, Type, length / width);
  let at = 0;
  for await (const chunk of input.size === undefined ? held : input.chunks(start)) {
    if (at + chunk.length <= length) new Uint8Array(items.buffer, at, chunk.length).set(chunk);
    at += chunk.length;
  }
  held.forEach(release);
  if (at !== length) throw badFile(input, 'its size changed while it was read. Wait until it is complete.');
  if (layout.bigEndian) for (const piece of pieces(items)) swapBytes(piece, items);
  return items;
}

export function* encodeBinary(items: Items, onProgress: OnProgress, bigEndian = false): Iterable<Buffer> {
  let written = 0;
  for (const piece of pieces(items)) {
    yield bigEndian ? swapBytes(Buffer.from(piece), items) : piece;
    written += piece.length;
    onProgress(written / items.byteLength);
  }
}

/** Little-endian keys with nothing around them. */
export async function readRaw(input: Input, keyType: KeyType, options: ReadOptions): Promise<KeyFile> {
  const width = keyBytes(keyType);
  const keys = await readItems<KeyArray>(input, {
    Type: KEY_ARRAYS[keyType],
    start: 0,
    bigEndian: false,
    checkLength(bytes) {
      const extra = bytes % width;
      if (extra === 0) return;
      throw badFile(
        input,
        `the last key has only ${extra} of the ${width} bytes of ${keyType}. The file is truncated, or --type is wrong.`,
        `byte ${bytes - extra}`,
      );
    },
  });
  checkTop(options, keys.length, input.name);
  return {
    keyType,
    count: keys.length,
    header: [],
    notices: [],
    keys: () => keys,
    async sort(sorter, order) {
      const result = await sortRows(sorter, keys, { order }, options);
      return (onProgress) => encodeBinary(result, onProgress);
    },
  };
}
