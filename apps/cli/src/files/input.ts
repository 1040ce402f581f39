import { open } from 'node:fs/promises';
import { VrdxError } from '@vrdx/core';
import { formatCount, statDescriptor } from '../output.js';
import type { OnProgress } from './types.js';

/** The most keys in one file. Node 20 cannot address more 64-bit keys as words. */
const MAX_KEYS = 2 ** 31;
const HEAD_BYTES = 2 ** 17;
export const CHUNK_BYTES = 2 ** 20;

/** A file or a pipe that is read once, from start to end. */
export interface Input {
  readonly name: string;
  /** In bytes. A pipe's is unknown. */
  readonly size?: number;
  /** At least the first 128 KiB, or all there is. */
  readonly head: Buffer;
  /** Everything from byte `start`, which lies in `head`. */
  chunks(start?: number): AsyncIterable<Buffer>;
  close(): void;
}

/** `-` is standard input. */
export async function openInput(path: string, onProgress: OnProgress): Promise<Input> {
  const file = path === '-' ? undefined : await open(path);
  const name = file ? path : 'standard input';
  const stats = statDescriptor(file?.fd ?? 0);
  if (stats.isDirectory()) {
    await file?.close();
    throw badFile({ name }, 'it is a folder. Give the name of a file.');
  }
  // Standard input may have been read in part already.
  const size = file && stats.isFile() ? Number(stats.size) : undefined;
  const stream = file?.createReadStream({ highWaterMark: CHUNK_BYTES }) ?? process.stdin;
  const rest: AsyncIterableIterator<Buffer> = stream[Symbol.asyncIterator]();

  const first: Buffer[] = [];
  let position = 0;
  while (position < HEAD_BYTES) {
    const { done, value } = await rest.next();
    if (done) break;
    first.push(value);
    position += value.length;
  }
  const head = Buffer.concat(first);
  return {
    name,
    size,
    head,
    async *chunks(start = 0) {
      yield head.subarray(start);
      for await (const chunk of rest) {
        yield chunk;
        position += chunk.length;
        if (size) onProgress(position / size);
        else onProgress(undefined, `${formatCount(Math.round(position / 2 ** 20))} MiB`);
      }
    },
    close: () => stream.destroy(),
  };
}

/** `place` is a line or a byte, where the fault has one. */
export function badFile(input: Pick<Input, 'name'>, problem: string, place?: string): VrdxError {
  return new VrdxError('INVALID_FILE', `${input.name}${place ? `, ${place}` : ''}: ${problem}`);
}

export function checkKeyCount(input: Pick<Input, 'name'>, count: number): void {
  if (count <= MAX_KEYS) return;
  throw new VrdxError(
    'COUNT_TOO_LARGE',
    `${input.name}: it holds more than the limit of ${formatCount(MAX_KEYS)} keys. Split it.`,
  );
}

/** Shows a piece of a file in a message, shortened and with nothing that a terminal would act on. */
export function quote(text: string): string {
  const shown = text.length > 60 ? `${text.slice(0, 57)}...` : text;
  const escaped = shown.replace(/\p{C}/gu, (character) =>
    character === '\t' ? '\\t' : `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
  return `"${escaped}"`;
}
