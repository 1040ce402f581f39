import type { KeyType } from '@vrdx/core';
import { badFile, type Input, quote } from '../input.js';
import type { Column } from './column.js';
import type { ParsedNumber } from './numbers.js';

const RANGES = {
  u32: [0n, 2n ** 32n - 1n],
  i32: [-(2n ** 31n), 2n ** 31n - 1n],
  u64: [0n, 2n ** 64n - 1n],
  i64: [-(2n ** 63n), 2n ** 63n - 1n],
} as const;

interface Witness {
  readonly line: number;
  readonly cell: string;
}

/** Finds the key type that holds a file's numbers, or checks them against the one that was asked for. */
export class KeyTypeFinder {
  readonly #input: Input;
  readonly #asked?: KeyType;
  // The first number of each kind that rules out a type.
  #notInteger?: Witness;
  #notUnsigned?: Witness;
  #notSigned?: Witness;
  #notFloat?: Witness;

  constructor(input: Input, asked?: KeyType) {
    this.#input = input;
    this.#asked = asked;
  }

  /** Whether a fraction, or a number of at most 15 digits, changes nothing, so that it need not be shown to `take`. */
  isSettled(value: number): boolean {
    const asked = this.#asked;
    if (asked === 'f64') return true;
    if (asked === 'f32') return value === 0 || Math.fround(value) !== 0;
    if (asked) return Number.isInteger(value) && value >= RANGES[asked][0] && value <= RANGES[asked][1];
    if (this.#notInteger) return true;
    return (
      Number.isInteger(value) && !Object.is(value, -0) && (value >= 0 || this.#notUnsigned !== undefined)
    );
  }

  /** Throws as soon as no type can hold this number together with the earlier ones. */
  take({ value, integer, exact, outOfRange }: ParsedNumber, here: Witness): void {
    const asked = this.#asked;
    if (asked && asked !== 'f32' && asked !== 'f64') {
      const [min, max] = RANGES[asked];
      if (integer !== undefined && integer >= min && integer <= max) return;
      throw this.#refuse(here, `is not an integer from ${min} to ${max}, as ${asked} needs. Change --type.`);
    }
    const stored = asked === 'f32' ? Math.fround(value) : value;
    if (outOfRange || (stored !== value && (stored === 0 || Math.abs(stored) === Infinity))) {
      throw this.#refuse(
        here,
        `is too ${stored === 0 ? 'small' : 'large'} for ${asked ?? 'f64'}. Write ${stored === 0 ? '0' : 'inf'} if you mean that.`,
      );
    }
    if (asked) return;
    if (exact && integer === undefined) {
      throw this.#refuse(here, 'does not fit in 64 bits. Add --type f64 to round it.');
    }
    if (integer === undefined || Object.is(value, -0)) this.#notInteger ??= here;
    else if (integer < 0n) this.#notUnsigned ??= here;
    else if (integer > RANGES.i64[1]) this.#notSigned ??= here;
    if (exact && !this.#notFloat && integer !== BigInt(value)) this.#notFloat = here;
    this.#checkSomeTypeIsLeft();
  }

  /** The narrowest type that holds the column. */
  keyTypeOf({ min, max }: Column): KeyType {
    if (this.#asked) return this.#asked;
    if (this.#notInteger || (this.#notUnsigned && this.#notSigned)) return 'f64';
    if (min >= 0) return max < 2 ** 32 ? 'u32' : 'u64';
    return min >= -(2 ** 31) && max < 2 ** 31 ? 'i32' : 'i64';
  }

  #checkSomeTypeIsLeft(): void {
    if (!this.#notFloat) return;
    const name = ({ cell, line }: Witness): string => `${quote(cell)} on line ${line}`;
    const reason = this.#notInteger
      ? `${name(this.#notInteger)} needs a floating-point type, which would round it`
      : this.#notUnsigned &&
        this.#notSigned &&
        `no 64-bit integer type holds both ${name(this.#notUnsigned)} and ${name(this.#notSigned)}`;
    if (!reason) return;
    throw this.#refuse(
      this.#notFloat,
      `cannot be kept exact: ${reason}. Sort them in separate files, or add --type f64 to round.`,
    );
  }

  #refuse({ cell, line }: Witness, problem: string): Error {
    return badFile(this.#input, `${quote(cell)} ${problem}`, `line ${line}`);
  }
}
