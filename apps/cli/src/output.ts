import { type BigIntStats, fstatSync, writeFileSync } from 'node:fs';
import { Writable } from 'node:stream';
import { Option } from 'commander';

export interface JsonOptions {
  readonly json?: boolean;
}

export function jsonOption(): Option {
  return new Option('--json', 'print the result as JSON');
}

/** Writes at once and in full, or fails. `process.stdout` drops what a file does not take at the first try. */
function fileStream(descriptor: number): Writable {
  return new Writable({
    write(chunk, _, done) {
      try {
        writeFileSync(descriptor, chunk);
      } catch (error) {
        return done(error as Error);
      }
      done();
    },
  });
}

/** Node's loader stops resolving symbolic links after a plain `fstatSync` of a pipe, but not after this one. */
export function statDescriptor(descriptor: number): BigIntStats {
  return fstatSync(descriptor, { bigint: true });
}

/** Every result goes through this stream. */
export const stdout: Writable = statDescriptor(1).isFile() ? fileStream(1) : process.stdout;

/** A result, on stdout. */
export function print(text: string): void {
  stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Anything that is not the result, on stderr. */
export function notice(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** Text from someone else's file, with no character that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\ufffd');
}
