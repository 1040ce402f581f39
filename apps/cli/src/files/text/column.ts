import type { KeyArray, KeyType } from '@vrdx/core';
import { allocateKeys } from '../binary.js';
import { checkKeyCount, type Input } from '../input.js';

const BLOCK_KEYS = 2 ** 16;

interface Block {
  readonly values: Float64Array;
  /** What each integer lost when it was rounded to an f64: at most 1024 for 64 bits. */
  remainders?: Int16Array;
}

/** Collects numbers before their count and type are known, in blocks, so that growing copies nothing. */
export class Column {
  count = 0;
  min = Infinity;
  max = -Infinity;
  readonly #input: Input;
  readonly #blocks: Block[] = [];

  constructor(input: Input) {
    this.#input = input;
  }

  /** The number is exactly `value + remainder`. */
  push(value: number, remainder = 0): void {
    const at = this.count++ % BLOCK_KEYS;
    if (at === 0) {
      checkKeyCount(this.#input, this.count);
      this.#blocks.push({ values: allocateKeys(this.#input, 'f64', BLOCK_KEYS) as Float64Array });
    }
    const block = this.#blocks[this.#blocks.length - 1];
    block.values[at] = value;
    if (remainder !== 0) {
      block.remainders ??= new Int16Array(BLOCK_KEYS);
      block.remainders[at] = remainder;
    }
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
  }

  /** Empties the column into an array of a type that holds all its numbers. */
  drain(keyType: KeyType): KeyArray {
    const keys = allocateKeys(this.#input, keyType, this.count);
    for (let block = this.#blocks.pop(); block; block = this.#blocks.pop()) {
      const start = this.#blocks.length * BLOCK_KEYS;
      const values = block.values.subarray(0, this.count - start);
      if (keys instanceof BigUint64Array || keys instanceof BigInt64Array) {
        fillWords(new Uint32Array(keys.buffer, start * 8, values.length * 2), values, block.remainders);
      } else {
        keys.set(values, start);
      }
    }
    return keys;
  }
}

/** Writes 64-bit integers as two words each, which is many times as fast as through BigInt. */
function fillWords(words: Uint32Array, values: Float64Array, remainders?: Int16Array): void {
  for (let i = 0; i < values.length; i++) {
    const high = Math.floor(values[i] / 2 ** 32);
    const low = values[i] - high * 2 ** 32 + (remainders ? remainders[i] : 0);
    words[2 * i] = low;
    words[2 * i + 1] = high + Math.floor(low / 2 ** 32);
  }
}
