import { MessageChannel } from 'node:worker_threads';
import { VrdxError } from '@vrdx/core';
import type { Input } from './input.js';

/** Left for Node itself, which crashes with no message when it is the one that finds memory full. */
const HEADROOM_BYTES = 2 ** 26;
/** Each look for headroom costs a garbage collection, so small arrays share one. */
const CHECK_EVERY_BYTES = 2 ** 23;
let uncheckedBytes = 0;

// A buffer that is sent to a closed port is freed at once, and not at some later collection.
const { port1: sink } = new MessageChannel();
sink.close();

/** Frees the memory of an array that is no longer needed, and has its buffer to itself. */
export function release({ buffer }: ArrayBufferView): void {
  sink.postMessage(null, [buffer as ArrayBuffer]);
}

/** Makes an array for the contents of a file. Whatever grows with the file is allocated here. */
export function allocate<T extends { readonly byteLength: number }>(
  input: Pick<Input, 'name'>,
  Type: new (length: number) => T,
  length: number,
): T {
  try {
    const array = new Type(length);
    uncheckedBytes += array.byteLength;
    if (uncheckedBytes >= CHECK_EVERY_BYTES) {
      uncheckedBytes = 0;
      release(new Uint8Array(HEADROOM_BYTES));
    }
    return array;
  } catch (cause) {
    throw new VrdxError('OUT_OF_MEMORY', `${input.name}: its keys do not fit in memory. Split it.`, {
      cause,
    });
  }
}

/** Copies pieces into one buffer, so that holding them is subject to `allocate`. */
export function hold(input: Pick<Input, 'name'>, pieces: readonly Uint8Array[]): Buffer {
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const held = Buffer.from(allocate(input, ArrayBuffer, length));
  let at = 0;
  for (const piece of pieces) {
    held.set(piece, at);
    at += piece.length;
  }
  return held;
}
