// Text is handled as strings of one character for each byte. Numbers are ASCII, so this needs no decoding,
// and a header in any 8-bit encoding comes back unchanged.
import { badFile, type Input } from '../input.js';

const MAX_LINE_BYTES = 2 ** 16;
const LF = 10;
const CR = 13;

function utf16Of({ head }: Input): string | undefined {
  return { fffe: 'utf-16le', feff: 'utf-16be' }[head.toString('hex', 0, 2)];
}

export function preview(input: Input): string {
  return new TextDecoder(utf16Of(input)).decode(input.head.subarray(0, 4096));
}

/** Text has no control characters but white space, and the end-of-file mark of DOS. */
export function isText(input: Input): boolean {
  return !/[^\P{Cc}\s\cZ]/u.test(preview(input));
}

/** The characters that a string of UTF-8 bytes stands for. */
export function decodeBytes(bytes: string): string {
  return /[\x80-\xff]/.test(bytes) ? Buffer.from(bytes, 'latin1').toString() : bytes;
}

export function encodeBytes(text: string): string {
  return Buffer.from(text).toString('latin1');
}

async function* byteStrings(input: Input): AsyncIterable<string> {
  const encoding = utf16Of(input);
  if (!encoding) {
    const byteOrderMark = input.head.toString('hex', 0, 3) === 'efbbbf' ? 3 : 0;
    for await (const chunk of input.chunks(byteOrderMark)) yield chunk.toString('latin1');
    return;
  }
  // A character that is cut short becomes U+FFFD, which is then refused with its line.
  const decoder = new TextDecoder(encoding);
  for await (const chunk of input.chunks()) yield encodeBytes(decoder.decode(chunk, { stream: true }));
  yield encodeBytes(decoder.decode());
}

/** Gets line number `line` as a range of `text`, which spares a string for each line. */
export type OnLine = (text: string, start: number, end: number, line: number) => void;

/** Streams the lines, which end in LF, CRLF or CR. */
export async function forEachLine(input: Input, onLine: OnLine): Promise<void> {
  let line = 1;
  let unfinished = '';
  let afterCr = false;
  const checkLength = (length: number): void => {
    if (length <= MAX_LINE_BYTES) return;
    throw badFile(input, 'the line is longer than 64 KiB. Put one number on each line.', `line ${line}`);
  };
  const split = (text: string): void => {
    let start = 0;
    for (let at = unfinished.length; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code > CR || (code !== LF && code !== CR)) continue;
      if (code === CR || !afterCr || at > start) {
        checkLength(at - start);
        onLine(text, start, at, line++);
      }
      afterCr = code === CR;
      start = at + 1;
    }
    unfinished = text.slice(start);
    checkLength(unfinished.length);
  };
  for await (const chunk of byteStrings(input)) split(unfinished + chunk);
  if (unfinished) onLine(unfinished, 0, unfinished.length, line);
}
