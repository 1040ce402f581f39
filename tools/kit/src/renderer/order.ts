// A renderer wants the order of its splats, so that is what is verified.
import type { Backend } from '@vrdx/core';
import type { DeviceBuffer } from '@vrdx/core/internal';

/** Throws unless `order` is right. */
export type Judge = (order: Uint32Array) => void;

/**
 * The right order lists each of the `length` positions whose flag is not 0, by rank and then by position. Rising
 * strictly, it can list none twice.
 */
export function judgeOf(ranks: Uint32Array, length: number, flags?: Uint32Array): Judge {
  let right: Buffer | undefined;
  return (order) => {
    const bytes = Buffer.from(order.buffer, order.byteOffset, order.byteLength);
    if (right?.equals(bytes)) return;
    if (order.length !== length) throw new Error(`Wrong output: ${order.length} items, not ${length}.`);
    let [lastRank, last] = [-1, -1];
    for (let i = 0; i < length; i++) {
      const position = order[i];
      const rank = ranks[position];
      if (flags?.[position] === 0 || !(rank > lastRank || (rank === lastRank && position > last))) {
        throw new Error(`Wrong output: item ${i} is out of place.`);
      }
      lastRank = rank;
      last = position;
    }
    right = bytes;
  };
}

export async function readWords(backend: Backend, buffer: DeviceBuffer, count: number): Promise<Uint32Array> {
  const words = new Uint32Array(count);
  await backend.read(buffer, words);
  return words;
}
