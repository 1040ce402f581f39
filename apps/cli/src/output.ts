import { Option } from 'commander';

export interface JsonOptions {
  readonly json?: boolean;
}

export function jsonOption(): Option {
  return new Option('--json', 'print the result as JSON');
}

/** A result, on stdout. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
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
