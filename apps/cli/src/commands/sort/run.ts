import { pipeline } from 'node:stream/promises';
import type { Order } from '@vrdx/core';
import { checkWritable, writeAtomically } from '../../atomic.js';
import { type DeviceOptions, describeDevice } from '../../device.js';
import { fileError, UsageError } from '../../exit.js';
import { detectFormat, formatOfName, readKeyFile } from '../../files/format.js';
import { openInput, quote } from '../../files/input.js';
import type { TextOptions } from '../../files/text/read.js';
import type { Chunks, Format, KeyFile, OnProgress } from '../../files/types.js';
import { formatCount, type JsonOptions, notice, printJson } from '../../output.js';
import { startProgress } from '../../progress.js';
import { type Engine, openEngine } from './engine.js';

interface SortCommandOptions extends DeviceOptions, JsonOptions, TextOptions {
  readonly output: string;
  readonly order: Order;
  readonly argsort?: boolean;
  readonly format?: Format;
}

/** From here on, a sort may take long enough to be announced. It has no progress to show. */
const MANY_KEYS = 2 ** 23;

/** Runs one phase with a progress bar, and gives its result and its milliseconds. */
async function phase<T>(label: string, work: (onProgress: OnProgress) => Promise<T>): Promise<[T, number]> {
  const progress = startProgress(label);
  const started = performance.now();
  try {
    return [await work(progress.update), Number((performance.now() - started).toFixed(1))];
  } finally {
    progress.stop();
  }
}

function checkOptionsSuit(format: Format, path: string, options: SortCommandOptions): void {
  if (format !== 'text' && (options.decimal || options.headerLines !== undefined)) {
    throw new UsageError(`--decimal and --header-lines are for text, and the input is ${format}.`);
  }
  const named = formatOfName(options.output);
  if (named && named !== format && named !== formatOfName(path) && !options.format) {
    throw new UsageError(
      `The output has the input's format, which is ${format}, but the name ${options.output} says ${named}. Choose another name.`,
    );
  }
}

async function read(
  path: string,
  options: SortCommandOptions,
  onProgress: OnProgress,
): Promise<KeyFile & { format: Format }> {
  const input = await openInput(path, onProgress);
  try {
    const format = options.format ?? detectFormat(input, options.type);
    checkOptionsSuit(format, path, options);
    return { ...(await readKeyFile(input, format, options)), format };
  } finally {
    input.close();
  }
}

async function sortKeys(
  engine: Engine,
  { keys }: KeyFile,
  { argsort, order }: SortCommandOptions,
): Promise<Uint32Array | undefined> {
  if (argsort) return engine.argsort(keys, { order });
  await engine.sort(keys, { order });
}

/** Replacing the file behind /dev/stdout would lose what `>>` was to append to. */
function isStdout(output: string): boolean {
  return output === '-' || output === '/dev/stdout';
}

function write(output: string, chunks: Chunks): Promise<void> {
  if (isStdout(output)) return pipeline(chunks, process.stdout, { end: false });
  return writeAtomically(output, chunks);
}

async function sortFile(engine: Engine, path: string, options: SortCommandOptions): Promise<void> {
  const { output, order, argsort = false } = options;
  const [file, readMs] = await phase('Reading', (onProgress) => read(path, options, onProgress)).catch(
    (error) => {
      throw fileError(`read ${path}`, error);
    },
  );
  const { format, keyType, keys, header, gap } = file;
  if (header.length > 0 && options.headerLines === undefined) {
    const fate = argsort ? 'left out' : 'kept at the top';
    notice(`${quote(header.join(' '))} is taken as a header, and ${fate}.`);
  }
  if (argsort && gap) {
    notice(
      `Line ${gap} is blank, and positions count numbers alone. If a value is missing there, write nan.`,
    );
  }

  const info = engine.backend?.info;
  const what = `${formatCount(keys.length)} ${keyType} ${keys.length === 1 ? 'key' : 'keys'}`;
  if (keys.length >= MANY_KEYS) notice(`Sorting ${what}`);
  const [indices, sortMs] = await phase('Sorting', () => sortKeys(engine, file, options));
  const [, writeMs] = await phase('Writing', (onProgress) =>
    write(output, indices ? file.encodeIndices(indices, onProgress) : file.encodeKeys(onProgress)),
  );

  if (options.json) {
    printJson({
      input: path,
      output,
      format,
      keyType,
      count: keys.length,
      header,
      order,
      argsort,
      backend: info?.identity.backend ?? 'cpu',
      device: info?.identity ?? null,
      hardware: info?.hardware ?? false,
      milliseconds: { read: readMs, sort: sortMs, write: writeMs },
    });
  } else {
    notice(`Sorted ${what} on ${info ? describeDevice(info) : 'the CPU'} in ${formatCount(sortMs)} ms.`);
  }
}

export async function runSort(path: string, options: SortCommandOptions): Promise<void> {
  if (isStdout(options.output) && options.json) {
    throw new UsageError('--json and -o - would both write to standard output. Give -o a file.');
  }
  // A wrong output or device fails before a long read.
  if (!isStdout(options.output)) await checkWritable(options.output);
  const engine = await openEngine(options);
  await sortFile(engine, path, options).finally(engine.close);
}
