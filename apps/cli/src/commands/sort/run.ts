import { type BigIntStats, statSync } from 'node:fs';
import type { Order } from '@vrdx/core';
import { checkWritable, isStdout, writeAtomically } from '../../atomic.js';
import { type DeviceOptions, describeDevice } from '../../device.js';
import { UsageError } from '../../exit.js';
import { formatOfName, readKeyFile } from '../../files/format.js';
import type { Format, OnProgress, ReadOptions } from '../../files/types.js';
import { formatCount, type JsonOptions, notice, printJson, statDescriptor } from '../../output.js';
import { startProgress } from '../../progress.js';
import { type Engine, openEngine } from './engine.js';

interface SortCommandOptions extends DeviceOptions, JsonOptions, ReadOptions {
  readonly output: string;
  readonly order: Order;
}

/** From here on, a sort may take long enough to be announced. It has no progress to show. */
const MANY_KEYS = 2 ** 23;

const FORMAT_NAMES: Readonly<Record<Format, string>> = { npy: '.npy', raw: 'raw binary', text: 'text' };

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

function checkOutputName(format: Format, path: string, options: SortCommandOptions): void {
  const named = formatOfName(options.output);
  if (named && named !== format && named !== formatOfName(path) && !options.format) {
    throw new UsageError(
      `The output has the input's format, which is ${format}, but the name ${options.output} says ${named}. Choose another name.`,
    );
  }
}

function isSameFile(input: string, output: string): boolean {
  const statOf = (path: string, descriptor: number): BigIntStats | undefined =>
    path === '-' ? statDescriptor(descriptor) : statSync(path, { bigint: true, throwIfNoEntry: false });
  const [a, b] = [statOf(input, 0), statOf(output, 1)];
  return Boolean(a?.isFile() && a.ino === b?.ino && a.dev === b.dev);
}

async function sortFile(engine: Engine, path: string, options: SortCommandOptions): Promise<void> {
  const { output, order, argsort = false } = options;
  const [file, readMs] = await phase('Reading', (onProgress) =>
    readKeyFile(path, options, onProgress, (format) => checkOutputName(format, path, options)),
  );
  const { format, keyType, count, header } = file;
  for (const text of file.notices) notice(text);

  const what = `${formatCount(count)} ${keyType} ${count === 1 ? 'key' : 'keys'} (${FORMAT_NAMES[format]})`;
  if (count >= MANY_KEYS) notice(`Sorting ${what}`);
  const [encode, sortMs] = await phase('Sorting', () => file.sort(engine, order));
  const [, writeMs] = await phase('Writing', (onProgress) => writeAtomically(output, encode(onProgress)));

  const info = engine.backend?.info;
  if (options.json) {
    printJson({
      input: path,
      output,
      format,
      keyType,
      count,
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
  const toStdout = await isStdout(options.output);
  if (toStdout && options.json) {
    throw new UsageError('--json and -o - would both write to standard output. Give -o a file.');
  }
  // A wrong output or device fails before a long read.
  if (!toStdout) await checkWritable(options.output);
  if (options.argsort && isSameFile(path, options.output)) {
    throw new UsageError('--argsort would write positions over the keys. Give -o another file.');
  }
  if (options.top && isSameFile(path, options.output)) {
    throw new UsageError('--top would drop the other keys from the file. Give -o another file.');
  }
  const engine = await openEngine(options);
  await sortFile(engine, path, options).finally(engine.close);
}
