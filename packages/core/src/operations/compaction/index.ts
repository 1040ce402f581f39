import type { DeviceBuffer, QuerySet, RunnerBackend } from '../../backend.js';
import type { Limits } from '../../device.js';
import { COMPACTION_SHADERS } from '../../generated/shaders.js';
import {
  type BufferAt,
  type CallOptions,
  type CreateOptions,
  type NamedOperation,
  named,
  type Request,
  type Runner,
  type Trial,
} from '../../operation.js';
import { checkCreateOptions, createRunner } from '../../run/runner.js';
import { noise } from '../../run/self-check.js';
import { chunkTrial } from '../chunks/trials.js';
import { CHUNK_TUNING, type ChunkTuning } from '../chunks/tuning.js';
import type { TotalOptions } from '../chunks/types.js';
import { planCompaction } from './plan.js';

export type CompactorOptions = CreateOptions<ChunkTuning>;

export interface CompactorEncodeOptions<Buffer = DeviceBuffer, Queries = QuerySet>
  extends CallOptions<Buffer, Queries>,
    TotalOptions<Buffer> {
  /** A u32 for each item, which is kept unless it is 0. */
  readonly flags: BufferAt<Buffer>;
  /** Receives the kept positions, in order. */
  readonly indices: BufferAt<Buffer>;
  /** Receives their number. */
  readonly total: BufferAt<Buffer>;
  /** 32-bit items, of which the kept ones go to `outputKeys`. May be `flags`. */
  readonly keys?: BufferAt<Buffer>;
  readonly outputKeys?: BufferAt<Buffer>;
}

export type Compactor<Buffer = DeviceBuffer, Encoder = unknown, Queries = QuerySet> = Runner<
  ChunkTuning,
  Encoder,
  CompactorEncodeOptions<Buffer, Queries>
>;

function* compactionTrials({ maxCount }: Request, given: ChunkTuning, limits: Limits): Generator<Trial> {
  const { tuning, count, total } = chunkTrial(maxCount, given);
  const plan = planCompaction({ maxCount: count }, tuning, limits);
  const keys = noise(count);
  const flags = keys.map((key, i) => (i ? key & 0x100 : 1));
  const indices = flags.map((_, i) => i).filter((i) => flags[i]);
  const arrays = { flags, indices: keys, total };
  const result = { indices, total: Uint32Array.of(indices.length) };
  yield { plan, count, arrays, expected: () => result };
  yield {
    plan,
    count,
    arrays: { ...arrays, keys, outputKeys: flags },
    facts: { 'total.apart': 1 },
    expected: () => ({ ...result, outputKeys: indices.map((i) => keys[i]) }),
  };
}

export const COMPACTION: NamedOperation<Request, ChunkTuning> = {
  noun: 'compactor',
  ...named(COMPACTION_SHADERS, () => 'u32'),
  ...CHUNK_TUNING,
  // For a few million items, all workgroups of this size are in flight at once. For fewer, it only adds sums.
  defaultTuning: (request, limits, own) => ({
    ...CHUNK_TUNING.defaultTuning(request, limits, own),
    ...(request.maxCount > 2 ** 21 && request.maxCount <= 2 ** 22 && { division: 5, chunks: 1024 }),
  }),
  plan: planCompaction,
  trials: compactionTrials,
};

export async function createCompactorOn<Buffer extends DeviceBuffer, Encoder, Queries extends QuerySet>(
  backend: RunnerBackend<Buffer, Encoder, Queries>,
  options: CompactorOptions,
): Promise<Compactor<Buffer, Encoder, Queries>> {
  return createRunner(COMPACTION, backend, { maxCount: checkCreateOptions(options) }, options);
}
