// Text is held as bytes in which ASCII stands for itself, so that every 8-bit encoding comes back unchanged.
import { badFile, type Input } from './input.js';

const BYTE_ORDER_MARKS: Readonly<Record<string, string>> = {
  'utf-8': 'efbbbf',
  'utf-16le': 'fffe',
  'utf-16be': 'feff',
};

/** The encoding that the file's byte order mark names. */
function markedEncoding({ head }: Input): string | undefined {
  const start = head.toString('hex', 0, 3);
  return Object.keys(BYTE_ORDER_MARKS).find((name) => start.startsWith(BYTE_ORDER_MARKS[name]));
}

export function preview(input: Input): string {
  return new TextDecoder(markedEncoding(input)).decode(input.head.subarray(0, 4096));
}

/** Text has no control characters but white space, and the end-of-file mark of DOS. */
export function isText(input: Input): boolean {
  return !/[^\P{Cc}\s\cZ]/u.test(preview(input));
}

/** The text with no byte order mark, and UTF-16 as UTF-8. */
export async function* textBytes(input: Input): AsyncIterable<Buffer> {
  const encoding = markedEncoding(input);
  if (!encoding?.startsWith('utf-16')) return yield* input.chunks(encoding ? 3 : 0);
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decode = (chunk?: Buffer): Buffer => {
    try {
      return Buffer.from(decoder.decode(chunk, { stream: chunk !== undefined }));
    } catch {
      throw badFile(input, 'its UTF-16 holds half a character. The file is truncated or damaged.');
    }
  };
  for await (const chunk of input.chunks()) yield decode(chunk);
  yield decode();
}

/** Undoes `textBytes`. Each chunk holds whole characters. */
export function* asSaved(input: Input, chunks: Iterable<Buffer>): Iterable<Buffer> {
  const encoding = markedEncoding(input);
  if (encoding) yield Buffer.from(BYTE_ORDER_MARKS[encoding], 'hex');
  for (const chunk of chunks) {
    const bytes = encoding?.startsWith('utf-16') ? Buffer.from(chunk.toString(), 'utf16le') : chunk;
    yield encoding === 'utf-16be' ? bytes.swap16() : bytes;
  }
}
