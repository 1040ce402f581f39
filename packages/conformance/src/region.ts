import type { Backend } from '@vrdx/core';
import type { DeviceBuffer } from '@vrdx/core/internal';
import { expectWords } from './expect.js';
import type { Random } from './random.js';

export interface Extent {
  /** Bytes of guard words before the range that the sort is given. */
  readonly offset: number;
  readonly size: number;
  /** Bytes of guard words after it. */
  readonly tail: number;
}

/** A range of a buffer that is otherwise full of noise, which no sort may touch. */
export class Region {
  private constructor(
    private readonly backend: Backend,
    readonly buffer: DeviceBuffer,
    readonly offset: number,
    private readonly image: Uint32Array,
  ) {}

  static async create(backend: Backend, random: Random, extent: Extent, data?: Uint32Array): Promise<Region> {
    const image = random.words(Math.max(1, (extent.offset + extent.size + extent.tail) / 4));
    if (data) image.set(data, extent.offset / 4);
    const region = new Region(backend, await backend.createBuffer(image.byteLength), extent.offset, image);
    await region.restore();
    return region;
  }

  /** As `encode` takes it: a bare buffer where there is no offset. */
  get place(): DeviceBuffer | { buffer: DeviceBuffer; offset: number } {
    return this.offset ? { buffer: this.buffer, offset: this.offset } : this.buffer;
  }

  restore(): Promise<void> {
    return this.backend.write(this.buffer, this.image);
  }

  /** The first `words` words of the range. All others must be as they were written. */
  async read(words: number, name: string): Promise<Uint32Array> {
    const found = new Uint32Array(this.image.length);
    await this.backend.read(this.buffer, found);
    const start = this.offset / 4;
    const end = start + words;
    expectWords(found.subarray(0, start), this.image.subarray(0, start), `guard words before the ${name}`);
    expectWords(found.subarray(end), this.image.subarray(end), `guard words after the ${name}`);
    return found.subarray(start, end);
  }
}
