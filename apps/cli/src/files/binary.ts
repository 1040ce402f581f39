import { type KeyArray, type KeyType, VrdxError } from '@vrdx/core';
import { KEY_ARRAYS, keyBytes } from '@vrdx/core/internal';
import { formatCount } from '../output.js';
import { badFile, CHUNK_BYTES, checkKeyCount, type Input } from './input.js';
import type { KeyFile, OnProgress } from './types.js';

export function allocateKeys(input: Pick<Input, 'name'>, keyType: KeyType, count: number): KeyArray {
  try {
    return new KEY_ARRAYS[keyType](count);
  } catch (cause) {
    const message = `${input.name}: its ${formatCount(count)} ${keyType} keys do not fit in memory. Split it.`;
    throw new VrdxError('OUT_OF_MEMORY', message, { cause });
  }
}

/** The bytes of `keys` in pieces, because one Buffer, or one write, cannot span a large array. */
function* pieces(keys: KeyArray): Iterable<Buffer> {
  for (let at = 0; at < keys.byteLength; at += CHUNK_BYTES) {
    yield Buffer.from(keys.buffer, keys.byteOffset + at, Math.min(CHUNK_BYTES, keys.byteLength - at));
  }
}

function swapBytes(piece: Buffer, keys: KeyArray): Buffer {
  return keys.BYTES_PER_ELEMENT === 4 ? piece.swap32() : piece.swap64();
}

interface Layout {
  readonly keyType: KeyType;
  readonly start: number;
  readonly bigEndian: boolean;
  /** Throws unless the keys may take this many bytes. */
  checkLength(bytes: number): void;
}

/** Reads the keys that run from `layout.start` to the end. A file's length is checked before it is read. */
export async function readKeys(input: Input, layout: Layout): Promise<KeyArray> {
  const { keyType, start } = layout;
  const width = keyBytes(keyType);
  let chunks: AsyncIterable<Buffer> | Buffer[] = input.chunks(start);
  let length = input.size === undefined ? 0 : input.size - start;
  if (input.size === undefined) {
    const held: Buffer[] = [];
    for await (const chunk of chunks) {
      held.push(chunk);
      length += chunk.length;
      checkKeyCount(input, length / width);
    }
    chunks = held;
  }
  layout.checkLength(length);
  checkKeyCount(input, length / width);

  const keys = allocateKeys(input, keyType, length / width);
  let at = 0;
  for await (const chunk of chunks) {
    if (at + chunk.length <= length) new Uint8Array(keys.buffer, at, chunk.length).set(chunk);
    at += chunk.length;
  }
  if (at !== length) throw badFile(input, 'its size changed while it was read. Wait until it is complete.');
  if (layout.bigEndian) for (const piece of pieces(keys)) swapBytes(piece, keys);
  return keys;
}

export function* encodeBinary(keys: KeyArray, onProgress: OnProgress, bigEndian = false): Iterable<Buffer> {
  let written = 0;
  for (const piece of pieces(keys)) {
    yield bigEndian ? swapBytes(Buffer.from(piece), keys) : piece;
    written += piece.length;
    onProgress(written / keys.byteLength);
  }
}

/** Little-endian keys with nothing around them. */
export async function readRaw(input: Input, keyType: KeyType): Promise<KeyFile> {
  const width = keyBytes(keyType);
  const keys = await readKeys(input, {
    keyType,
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
  return {
    keyType,
    keys,
    header: [],
    encodeKeys: (onProgress) => encodeBinary(keys, onProgress),
    encodeIndices: encodeBinary,
  };
}
