import { extname } from 'node:path';
import type { KeyType } from '@vrdx/core';
import { fileError, UsageError } from '../exit.js';
import { readRaw } from './binary.js';
import { isText, preview } from './encoding.js';
import { badFile, type Input, openInput } from './input.js';
import { hasNpyMagic, readNpy } from './npy.js';
import { readText } from './text/read.js';
import type { Format, KeyFile, OnProgress, ReadOptions } from './types.js';

const EXTENSIONS: Readonly<Record<string, Format | undefined>> = {
  '.npy': 'npy',
  '.txt': 'text',
  '.csv': 'text',
  '.tsv': 'text',
  '.bin': 'raw',
  '.raw': 'raw',
};

/** Not every type that has a signature: raw keys start as an icon or an MP3 too often. */
const CONTAINER =
  /\.(?:npz|zip|t?gz|bz2|xz|zst|lz4?|7z|rar|tar|cfb|xls[xm]?|docx|od[st]|pdf|png|jpg|sqlite|avro|parquet|arrow|h5|hdf5|mat|pt|pkl)$/i;
/** HDF5 and MATLAB, which file-type does not know. */
const ARRAY_STORE = /^(?:\x89HDF\r\n|MATLAB \d)/;
const NUMBER_LINE = /^[ \t"]*[-+.]?\d[\d.,eE+\- \t"]*[\r\n]/m;
/** A preview may end inside a character. */
const DECODED = /^[^\uFFFD]+\uFFFD?$/;

export function formatOfName(path: string): Format | undefined {
  return EXTENSIONS[extname(path).toLowerCase()];
}

async function refuseContainer(input: Input): Promise<void> {
  let name = input.name;
  if (!CONTAINER.test(name) && !isText(input)) {
    const { fileTypeFromBuffer } = await import('file-type');
    // Only an archive that goes on past the head makes it throw.
    const found = await fileTypeFromBuffer(input.head).catch(() => ({ ext: 'zip' }));
    name = ARRAY_STORE.test(input.head.toString('latin1', 0, 8)) ? '.mat or .h5' : `.${found?.ext}`;
  }
  if (!CONTAINER.test(name)) return;
  const kind = name === input.name ? extname(name) : name;
  const fix = 'Unpack it, or save it as .npy or text. If it is raw keys, add --format raw.';
  throw badFile(input, `${kind} files cannot be sorted. ${fix}`);
}

/** Lines with hardly a control character, once any padding of zeros is gone. Keys seldom look so. */
function mayBeText({ head }: Input): boolean {
  const start = head.subarray(0, 4096);
  const isMarkedUtf32 = /^(?:fffe0000|0000feff)/.test(start.toString('hex', 0, 4));
  return ['latin1', 'utf-16le', 'utf-16be'].some((encoding) => {
    const padding = isMarkedUtf32 ? /[\0\xfe\xff]/g : /\0{8,}|\0+$/g;
    const text = new TextDecoder(encoding).decode(start, { stream: true }).replace(padding, '');
    const controls = text.replaceAll('\x1b[', '').replace(/[\t\r\n -\uffff]/g, '').length;
    // In a long run of bytes, the lack of control characters alone rules out chance.
    const foreign = encoding === 'latin1' && text.length >= 256 ? 0 : text.replace(/[\0-~]/g, '').length;
    const isLegible = controls <= Math.max(1, text.length / 50) && foreign <= text.length / 5;
    return /^(?:[-\d.,]+\r?\n){3}/.test(text) || (isLegible && /[!-\uffff][\r\n]/.test(text));
  });
}

/** Any bytes are valid raw keys, so a wrong guess of raw would scramble a file with no error. */
async function detectFormat(input: Input, type?: KeyType): Promise<Format> {
  if (hasNpyMagic(input)) return 'npy';
  await refuseContainer(input);
  const named = formatOfName(input.name);
  if (named === 'npy' || named === 'text') return named;
  let doubt = 'it holds bytes that are not text';
  if (isText(input)) {
    const start = preview(input);
    const hasNumbers = NUMBER_LINE.test(start);
    if (named !== 'raw' && (hasNumbers || !type)) return 'text';
    if (!hasNumbers && !DECODED.test(start) && !mayBeText(input)) return 'raw';
    doubt = named === 'raw' ? 'its name says raw binary' : 'it starts with no lines of numbers';
  } else if (!mayBeText(input)) {
    return 'raw';
  }
  const fix = isText(input) ? 'Add --format text or' : 'Save it as clean UTF-8, or add';
  throw new UsageError(`${input.name} looks like text, but ${doubt}. ${fix} --format raw.`);
}

async function readAs(input: Input, format: Format, options: ReadOptions): Promise<KeyFile> {
  if (format === 'npy') return readNpy(input, options);
  if (format === 'text') {
    if (isText(input)) return readText(input, options);
    const fix = 'Save it as UTF-8, or as UTF-16 with a byte order mark. For raw binary, add --format raw.';
    throw badFile(input, `it holds bytes that are not text. ${fix}`);
  }
  if (options.type) return readRaw(input, options.type, options);
  throw new UsageError(
    `${input.name} is neither .npy nor text in UTF-8 or marked UTF-16. If it is raw binary, give its key type, as in --type u32.`,
  );
}

/** `checkFormat` may refuse the format before a long read. */
export async function readKeyFile(
  path: string,
  options: ReadOptions,
  onProgress: OnProgress,
  checkFormat?: (format: Format) => void,
): Promise<KeyFile & { readonly format: Format }> {
  let input: Input | undefined;
  try {
    input = await openInput(path, onProgress);
    const format = options.format ?? (await detectFormat(input, options.column ? undefined : options.type));
    if (format !== 'text' && (options.column ?? options.decimal ?? options.headerLines) !== undefined) {
      throw new UsageError(
        `--column, --decimal and --header-lines are for text, and the input is ${format}.`,
      );
    }
    if (format !== 'npy' && options.axis !== undefined) {
      throw new UsageError(`--axis is for .npy files, and the input is ${format}.`);
    }
    checkFormat?.(format);
    return { ...(await readAs(input, format, options)), format };
  } catch (error) {
    throw fileError(`read ${path}`, error);
  } finally {
    input?.close();
  }
}
