import type { DeviceBuffer, QuerySet, RunnerBackend } from '../../backend.js';
import { checkWithin, refuse } from '../../checks.js';
import type { Limits } from '../../device.js';
import { GATHER_SHADERS } from '../../generated/shaders.js';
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
import { buildPlan, withRange } from '../../plan/builder.js';
import { atLeast, divide, min, multiply, variable } from '../../plan/expression.js';
import { LONG_BYTES, largestArray, type Plan } from '../../plan/plan.js';
import { checkCreateOptions, createRunner } from '../../run/runner.js';
import { noise } from '../../run/self-check.js';
import { type Parameters, parameterProblem, type TileTuning, tileShape, workgroup } from '../../tuning.js';
import { addCount } from '../job/plan.js';
import { GATHER_ITEMS } from './kernels.js';

export interface GathererOptions extends CreateOptions<TileTuning> {
  /** The bytes of an item: any multiple of 4. */
  readonly stride: number;
}

export interface GathererEncodeOptions<Buffer = DeviceBuffer, Queries = QuerySet>
  extends CallOptions<Buffer, Queries> {
  /** As many whole items as the reference spans. */
  readonly source: BufferAt<Buffer>;
  /** A u32 for each item of the output. One that is past the source gives zeros. */
  readonly indices: BufferAt<Buffer>;
  readonly output: BufferAt<Buffer>;
}

export type Gatherer<Buffer = DeviceBuffer, Encoder = unknown, Queries = QuerySet> = Runner<
  TileTuning,
  Encoder,
  GathererEncodeOptions<Buffer, Queries>
>;

interface GatherRequest extends Request {
  readonly stride: number;
}

function gatherShape({ stride }: GatherRequest, tuning: TileTuning) {
  const shape = tileShape(tuning);
  const FOURS = Number(stride % 16 === 0);
  const UNITS = stride / (FOURS ? 16 : 4);
  // A power of two, so that a workgroup's output starts on a cache line.
  const ITEMS = 2 ** Math.max(0, Math.floor(Math.log2(shape.TILE / UNITS)));
  return { ...shape, FOURS, UNITS, ITEMS };
}

function planGather(request: GatherRequest, tuning: TileTuning, limits: Limits): Plan {
  const constants = gatherShape(request, tuning);
  return buildPlan(limits, request.maxCount, (builder) => {
    const { count } = builder;
    const sourceCount = divide(variable('source.size', 0, largestArray(limits)), request.stride);
    const source = builder.array('source', { access: 'read', size: multiply(sourceCount, request.stride) });
    const indices = builder.array('indices', { access: 'read', size: multiply(count.most, 4) });
    const itemsOut = builder.array('output', { access: 'write', size: multiply(count.most, request.stride) });
    builder.when(atLeast(count.most, 1), () => {
      const { state, parameters, grid } = addCount(builder, count, constants.ITEMS);
      withRange(builder, atLeast(sourceCount, 1), source, (itemsIn) =>
        builder.dispatch('gather', GATHER_ITEMS, {
          constants,
          parameters: { ...parameters, sourceCount: min(sourceCount, 2 ** 32 - 1) },
          bindings: { state, indices, itemsIn, itemsOut },
          ...grid,
        }),
      );
    });
  });
}

function* gatherTrials(request: GatherRequest, tuning: TileTuning, limits: Limits): Generator<Trial> {
  const count = Math.min(request.maxCount, Math.floor(2.4 * gatherShape(request, tuning).ITEMS));
  const width = request.stride / 4;
  const source = noise(count * width);
  const indices = noise(count).map((word, i) => (i % 8 === 7 ? count + i : word % count));
  yield {
    plan: planGather({ ...request, maxCount: count }, tuning, limits),
    count,
    arrays: { source, indices, output: source.map((word) => ~word) },
    expected: () => ({
      output: source.map((_, i) => source[indices[Math.floor(i / width)] * width + (i % width)] ?? 0),
    }),
  };
}

const parameters: Parameters<TileTuning> = {
  workgroupSize: workgroup(64, 128, 256, 512),
  division: { kind: 'number', search: [1, 2, 4, 8], range: [1, 16, 1] },
};

export const GATHER: NamedOperation<GatherRequest, TileTuning> = {
  noun: 'gatherer',
  ...named(GATHER_SHADERS, ({ stride }: GatherRequest) => (stride % 16 ? 'words' : 'fours')),
  parameters,
  defaultTuning: ({ stride }, limits) => ({
    workgroupSize: Math.min(256, limits.workgroupSize),
    division: stride % 16 ? 8 : 4,
  }),
  tuningProblem: (tuning, limits) => parameterProblem(parameters, tuning, limits),
  plan: planGather,
  trials: gatherTrials,
};

export async function createGathererOn<Buffer extends DeviceBuffer, Encoder, Queries extends QuerySet>(
  backend: RunnerBackend<Buffer, Encoder, Queries>,
  options: GathererOptions,
): Promise<Gatherer<Buffer, Encoder, Queries>> {
  const maxCount = checkCreateOptions(options, 'stride');
  const stride = checkWithin(
    options.stride,
    'stride',
    4,
    Math.min(largestArray(backend.info.limits), LONG_BYTES),
  );
  if (stride % 4) refuse('INVALID_OPTION', `stride is ${stride}; use a multiple of 4`);
  return createRunner(GATHER, backend, { maxCount, stride }, options);
}
