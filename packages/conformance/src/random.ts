/** A seeded generator, so that a failing case fails again when it is run alone. */
export class Random {
  #state = 0;

  constructor(seed: string) {
    for (let i = 0; i < seed.length; i++) this.#state = this.word() ^ seed.charCodeAt(i);
  }

  word(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return (mixed ^ (mixed >>> 16)) >>> 0;
  }

  words(count: number): Uint32Array {
    const words = new Uint32Array(count);
    for (let i = 0; i < count; i++) words[i] = this.word();
    return words;
  }

  bits(width: number): bigint {
    const low = BigInt(this.word());
    return BigInt.asUintN(width, width > 32 ? (BigInt(this.word()) << 32n) | low : low);
  }

  /** Above 0 and below 1. */
  fraction(): number {
    return (this.word() + (this.word() + 0.5) / 2 ** 32) / (2 ** 32 + 1);
  }

  below(end: number): number {
    return Math.floor(this.fraction() * end);
  }

  normal(): number {
    return Math.sqrt(-2 * Math.log(this.fraction())) * Math.cos(2 * Math.PI * this.fraction());
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }
}
