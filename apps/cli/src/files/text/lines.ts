import { textBytes } from '../encoding.js';
import { badFile, checkKeyCount, type Input } from '../input.js';
import { allocate, hold } from '../memory.js';

export const MAX_ROW_BYTES = 2 ** 16;
const PAGE_BITS = 14;
const PAGE_LINES = 1 << PAGE_BITS;
const [LF, CR, DOS_END] = [10, 13, 26];
const endsLine = (byte: number): boolean => byte === LF || byte === CR || byte === DOS_END;

/** A file's lines as saved, in pages, counted from 0. */
export class Lines {
  count = 0;
  readonly #pages: Buffer[] = [];
  readonly #starts: Uint32Array[] = [];

  constructor(readonly input: Input) {}

  async read(): Promise<this> {
    let pieces: Buffer[] = [];
    let starts = new Uint32Array(PAGE_LINES + 1);
    let [size, slot, previous] = [0, 0, 0];
    const endPage = (): void => {
      this.#pages.push(hold(this.input, pieces));
      this.#starts.push(starts);
      this.count += slot;
      checkKeyCount(this.input, this.count);
      [pieces, starts, size, slot] = [[], allocate(this.input, Uint32Array, PAGE_LINES + 1), 0, 0];
    };
    const checkLength = (end: number): void => {
      if (end - starts[slot] <= MAX_ROW_BYTES + 2) return;
      throw this.refuse(this.count + slot, 'the line is longer than 64 KiB.');
    };
    const add = (chunk: Buffer): void => {
      let from = 0;
      for (let at = 0, last = previous; at < chunk.length; last = chunk[at++]) {
        if (last !== LF && (last !== CR || chunk[at] === LF)) continue;
        checkLength(size + at - from);
        starts[++slot] = size + at - from;
        if (slot < PAGE_LINES) continue;
        pieces.push(chunk.subarray(from, at));
        from = at;
        endPage();
      }
      previous = chunk.at(-1) ?? previous;
      pieces.push(hold(this.input, [chunk.subarray(from)]));
      size += chunk.length - from;
      checkLength(size);
    };
    for await (const chunk of textBytes(this.input)) add(chunk);
    if (size > 0) starts[++slot] = size;
    endPage();
    return this;
  }

  page(line: number): Buffer {
    return this.#pages[line >>> PAGE_BITS];
  }

  start(line: number): number {
    return this.#starts[line >>> PAGE_BITS][line & (PAGE_LINES - 1)];
  }

  /** Before the line end, or with `whole` after it. */
  end(line: number, whole = false): number {
    const page = this.page(line);
    const start = this.start(line);
    let end = this.#starts[line >>> PAGE_BITS][(line & (PAGE_LINES - 1)) + 1];
    while (!whole && end > start && endsLine(page[end - 1])) end--;
    return end;
  }

  bytes(line: number): Buffer {
    return this.page(line).subarray(this.start(line), this.end(line, true));
  }

  text(line: number): string {
    return this.page(line).toString('utf8', this.start(line), this.end(line));
  }

  refuse(line: number, problem: string): Error {
    return badFile(this.input, problem, `line ${line + 1}`);
  }
}
