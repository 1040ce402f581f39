import { extname } from 'node:path';
import type { KeyType } from '@vrdx/core';
import { UsageError } from '../exit.js';
import { readRaw } from './binary.js';
import { badFile, type Input } from './input.js';
import { hasNpyMagic, readNpy } from './npy.js';
import { isText, preview } from './text/lines.js';
import { readText, type TextOptions } from './text/read.js';
import type { Format, KeyFile } from './types.js';

const EXTENSIONS: Readonly<Record<string, Format | undefined>> = {
  '.npy': 'npy',
  '.txt': 'text',
  '.csv': 'text',
  '.tsv': 'text',
  '.bin': 'raw',
  '.raw': 'raw',
};

const CONTAINER = /\.(?:npz|zip|gz|bz2|xz|zst|7z|tar|xlsx?|ods|parquet|arrow|h5|hdf5|mat|pt|pkl)$/i;
const NUMBER_LINE = /^[ \t"]*[-+.]?\d[\d.,eE+\- \t"]*[\r\n]/m;
/** A preview may end inside a character. */
const DECODED = /^[^\uFFFD]+\uFFFD?$/;

export function formatOfName(path: string): Format | undefined {
  return EXTENSIONS[extname(path).toLowerCase()];
}

/** Any bytes are valid raw keys, so a wrong guess of raw would scramble a file with no error. */
export function detectFormat(input: Input, type?: KeyType): Format {
  if (hasNpyMagic(input)) return 'npy';
  if (CONTAINER.test(input.name)) {
    throw badFile(
      input,
      `${extname(input.name)} files cannot be sorted. Unpack it, or save it as .npy or text.`,
    );
  }
  const named = formatOfName(input.name);
  if (named === 'npy' || named === 'text') return named;
  if (!isText(input)) return 'raw';
  const start = preview(input);
  const hasNumbers = NUMBER_LINE.test(start);
  if (named !== 'raw' && (hasNumbers || !type)) return 'text';
  if (!hasNumbers && !DECODED.test(start)) return 'raw';
  const doubt = named === 'raw' ? 'its name says raw binary' : 'it starts with no lines of numbers';
  throw new UsageError(`${input.name} looks like text, but ${doubt}. Add --format text or --format raw.`);
}

export function readKeyFile(input: Input, format: Format, options: TextOptions): Promise<KeyFile> {
  if (format === 'npy') return readNpy(input, options.type);
  if (format === 'text') return readText(input, options);
  if (options.type) return readRaw(input, options.type);
  throw new UsageError(
    `${input.name} is neither .npy nor text in UTF-8 or marked UTF-16. If it is raw binary, give its key type, as in --type u32.`,
  );
}
