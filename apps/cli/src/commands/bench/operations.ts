// `vrdx bench --operation`: the other operations, each beside a copy.
import { totalmem } from 'node:os';
import { type Backend, VrdxError } from '@vrdx/core';
import {
  describeOperation,
  inputBytes,
  type OperationName,
  type OperationSpec,
  type OperationTimes,
  operationData,
  timeOperation,
  variantsOf,
} from '@vrdx/tuner/measure';
import { type DeviceOptions, describeDevice, withBackend } from '../../device.js';
import { type JsonOptions, print, printJson } from '../../output.js';
import { startProgress } from '../../progress.js';
import { formatTable } from '../../table.js';
import { formatMs, percent } from './text.js';

export interface OperationOptions extends DeviceOptions, JsonOptions {
  readonly operation: readonly OperationName[];
  readonly sizes?: readonly number[];
}

type Result = OperationSpec & OperationTimes;

const FULL_SIZES = [2 ** 16, 2 ** 20, 2 ** 23];
const SOFTWARE_SIZES = [2 ** 12, 2 ** 18];
/** The input, the right output and the found one; on a device that shares memory, four buffers more. */
const HOST_COPIES = 8;

/** A default size that does not fit is left out, and one that was asked for is refused. */
function specsOf({ info }: Backend, { operation, sizes }: OperationOptions): OperationSpec[] {
  const room = Math.min(info.limits.bindingSize, info.limits.bufferSize, totalmem() / HOST_COPIES, 2 ** 32);
  const counts = [...new Set(sizes ?? (info.hardware ? FULL_SIZES : SOFTWARE_SIZES))];
  const specs = operation.flatMap((name) => counts.flatMap((count) => variantsOf(name, count)));
  const excess = sizes && specs.filter((spec) => inputBytes(spec) > room);
  if (excess?.length) {
    const most = Math.min(...excess.map((spec) => Math.floor((room * spec.count) / inputBytes(spec))));
    const message = `There is no room for "${describeOperation(excess[0])}"; use --sizes up to ${most}.`;
    throw new VrdxError('COUNT_TOO_LARGE', message);
  }
  return specs.filter((spec) => inputBytes(spec) <= room);
}

async function measureAll(backend: Backend, specs: readonly OperationSpec[]): Promise<Result[]> {
  const results: Result[] = [];
  const progress = startProgress('bench');
  try {
    for (const [i, spec] of specs.entries()) {
      progress.update(i / specs.length, describeOperation(spec));
      results.push({ ...spec, ...(await timeOperation(backend, operationData(spec))) });
    }
    return results;
  } finally {
    progress.stop();
  }
}

function formatResults(results: readonly Result[]): string {
  const rows = results.map((result) => [
    describeOperation(result),
    formatMs(result.ms),
    percent(result.spread),
    formatMs(result.copy.ms),
    (result.ms / result.copy.ms).toFixed(2),
  ]);
  const head = ['workload', 'time', 'spread', 'copy', 'time ÷ copy'];
  const clock = results.some(({ timer }) => timer === 'wall-clock') ? ', by the wall clock' : '';
  return [
    formatTable(head, rows, ['left', 'right', 'right', 'right', 'right']),
    `Times are medians in milliseconds${clock}, and every output was verified.\n"copy" copies the input on the device.`,
  ].join('\n\n');
}

export async function benchOperations(options: OperationOptions): Promise<void> {
  const { device, results } = await withBackend(options, async (backend) => ({
    device: backend.info,
    results: await measureAll(backend, specsOf(backend, options)),
  }));
  if (options.json) printJson({ device, results });
  else print(`${describeDevice(device)}\n\n${formatResults(results)}`);
}
