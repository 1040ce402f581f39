import type { DeviceBuffer, QuerySet, RunnerBackend } from '../../backend.js';
import { checkChoice } from '../../checks.js';
import type { Limits } from '../../device.js';
import { SCAN_SHADERS } from '../../generated/shaders.js';
import {
  type BufferAt,
  type CallOptions,
  type CreateOptions,
  type NamedOperation,
  named,
  type Runner,
  type Trial,
} from '../../operation.js';
import { checkCreateOptions, createRunner } from '../../run/runner.js';
import { noise } from '../../run/self-check.js';
import { chunkTrial } from '../chunks/trials.js';
import { CHUNK_TUNING, type ChunkTuning } from '../chunks/tuning.js';
import type { TotalOptions } from '../chunks/types.js';
import { planScan, type ScanRequest } from './plan.js';

export interface ScanOptions extends CreateOptions<ChunkTuning> {
  /** Whether each sum includes its own item. Default `false`. */
  readonly inclusive?: boolean;
}

export interface ScanEncodeOptions<Buffer = DeviceBuffer, Queries = QuerySet>
  extends CallOptions<Buffer, Queries>,
    TotalOptions<Buffer> {
  readonly input: BufferAt<Buffer>;
  /** May be `input`. */
  readonly output: BufferAt<Buffer>;
}

export type Scan<Buffer = DeviceBuffer, Encoder = unknown, Queries = QuerySet> = Runner<
  ChunkTuning,
  Encoder,
  ScanEncodeOptions<Buffer, Queries>
>;

function* scanTrials({ maxCount }: ScanRequest, given: ChunkTuning, limits: Limits): Generator<Trial> {
  const { tuning, count, total } = chunkTrial(maxCount, given);
  const plan = planScan({ maxCount: count, inclusive: true }, tuning, limits);
  const input = noise(count);
  const expected = () => {
    const output = input.slice();
    for (let i = 1; i < count; i++) output[i] += output[i - 1];
    return { output, total: output.slice(-1) };
  };
  const arrays = { input, output: input, total };
  yield { plan, count, arrays, expected, facts: { 'total.apart': 1 } };
  yield { plan, count, arrays, expected, facts: { 'output.same': 1 } };
}

export const SCAN: NamedOperation<ScanRequest, ChunkTuning> = {
  noun: 'scan',
  ...named(SCAN_SHADERS, () => 'u32'),
  ...CHUNK_TUNING,
  plan: planScan,
  trials: scanTrials,
};

export async function createScanOn<Buffer extends DeviceBuffer, Encoder, Queries extends QuerySet>(
  backend: RunnerBackend<Buffer, Encoder, Queries>,
  options: ScanOptions,
): Promise<Scan<Buffer, Encoder, Queries>> {
  const maxCount = checkCreateOptions(options, 'inclusive');
  const { inclusive = false } = options;
  checkChoice(inclusive, 'inclusive', [false, true]);
  return createRunner(SCAN, backend, { maxCount, inclusive }, options);
}
