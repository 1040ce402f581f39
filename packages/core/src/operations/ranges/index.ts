import type { DeviceBuffer, QuerySet, RunnerBackend } from '../../backend.js';
import { checkBits, checkChoice, checkWithin } from '../../checks.js';
import type { Limits } from '../../device.js';
import { RANGES_SHADERS } from '../../generated/shaders.js';
import { keyBytes, keyOrder } from '../../keys.js';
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
import { add, atLeast, divide, multiply } from '../../plan/expression.js';
import { workgroupBytes } from '../../plan/kernel.js';
import { largestArray, type Plan } from '../../plan/plan.js';
import { MAX_COUNT } from '../../run/prepare.js';
import { checkCreateOptions, createRunner } from '../../run/runner.js';
import { noise } from '../../run/self-check.js';
import {
  memoryProblem,
  type Parameters,
  parameterProblem,
  type TileTuning,
  tileShape,
  workgroup,
} from '../../tuning.js';
import { addCount } from '../job/plan.js';
import { SEARCH } from './kernels.js';

export interface RangeFinderOptions extends CreateOptions<TileTuning> {
  readonly keyType: 'u32' | 'u64';
  /** The bits that number a key's range, end exclusive. Default: all. */
  readonly bits?: readonly [number, number];
  readonly rangeCount: number;
}

export interface RangeFinderEncodeOptions<Buffer = DeviceBuffer, Queries = QuerySet>
  extends CallOptions<Buffer, Queries> {
  /** In ascending order of their `bits`. */
  readonly keys: BufferAt<Buffer>;
  /** Receives `rangeCount + 1` u32: for each range, the number of keys in the ranges below it. */
  readonly offsets: BufferAt<Buffer>;
}

export type RangeFinder<Buffer = DeviceBuffer, Encoder = unknown, Queries = QuerySet> = Runner<
  TileTuning,
  Encoder,
  RangeFinderEncodeOptions<Buffer, Queries>
>;

type RangesRequest = Request & Required<Pick<RangeFinderOptions, 'keyType' | 'bits' | 'rangeCount'>>;

/** Into how many parts a step of a search of the caller's keys cuts what is left. */
const WAYS = 4;

function planRanges(request: RangesRequest, tuning: TileTuning, limits: Limits): Plan {
  const { keyType, bits, rangeCount } = request;
  const constants = { ...tileShape(tuning), WAYS, WIDE: Number(keyBytes(keyType) === 8) };
  const field = { ...keyOrder({ ...request, order: 'ascending' }), shift: bits[0] };
  return buildPlan(limits, request.maxCount, (builder) => {
    const { count } = builder;
    const sorted = builder.array('keys', { access: 'read', size: multiply(count.most, keyBytes(keyType)) });
    const offsets = builder.array('offsets', { access: 'write', size: 4 * (rangeCount + 1) });
    const { state, parameters } = addCount(builder, count, constants.TILE);
    withRange(builder, atLeast(count.most, 1), sorted, (keys) =>
      builder.dispatch('search', SEARCH, {
        constants,
        parameters: { ...parameters, ...field, rangeCount },
        bindings: { state, keys, offsets },
        workgroups: add(divide(count.most, constants.TILE), Math.ceil((rangeCount + 1) / constants.TILE)),
      }),
    );
  });
}

function* rangeTrials(
  { keyType, maxCount }: RangesRequest,
  tuning: TileTuning,
  limits: Limits,
): Generator<Trial> {
  const count = Math.min(maxCount, Math.floor(3.4 * tileShape(tuning).TILE));
  const rangeCount = Math.min(Math.floor(2.4 * tileShape(tuning).TILE), largestArray(limits) / 4 - 1);
  const width = keyBytes(keyType) / 4;
  const ranges = noise(count)
    .map((word) => word % rangeCount)
    .sort();
  // The range is in a key's top word, above 8 bits of noise.
  const keys = noise(count * width).map((word, i) => (ranges[Math.floor(i / width)] << 8) | (word & 0xff));
  yield {
    plan: planRanges(
      { keyType, maxCount: count, bits: [32 * width - 24, 32 * width], rangeCount },
      tuning,
      limits,
    ),
    count,
    arrays: { keys, offsets: noise(rangeCount + 1) },
    expected() {
      const offsets = new Uint32Array(rangeCount + 1);
      for (const range of ranges) offsets[range + 1]++;
      for (let range = 0; range < rangeCount; range++) offsets[range + 1] += offsets[range];
      return { offsets };
    },
  };
}

const MANY_RANGES = 2 ** 18;

const parameters: Parameters<TileTuning> = {
  workgroupSize: workgroup(64, 128, 256, 512),
  division: { kind: 'number', search: [7, 11, 15, 23, 31], range: [1, 32, 1] },
};

export const RANGES: NamedOperation<RangesRequest, TileTuning> = {
  noun: 'range finder',
  ...named(RANGES_SHADERS, ({ rangeCount }: RangesRequest) => (rangeCount < MANY_RANGES ? 'few' : 'many')),
  parameters,
  defaultTuning: (_, limits) => ({ workgroupSize: Math.min(128, limits.workgroupSize), division: 11 }),
  tuningProblem: (tuning, limits) =>
    parameterProblem(parameters, tuning, limits) ??
    memoryProblem(workgroupBytes(SEARCH, tileShape(tuning)), limits, 'workgroupSize or division'),
  plan: planRanges,
  trials: rangeTrials,
};

export async function createRangeFinderOn<Buffer extends DeviceBuffer, Encoder, Queries extends QuerySet>(
  backend: RunnerBackend<Buffer, Encoder, Queries>,
  options: RangeFinderOptions,
): Promise<RangeFinder<Buffer, Encoder, Queries>> {
  const maxCount = checkCreateOptions(options, 'keyType', 'bits', 'rangeCount');
  const keyType = checkChoice(options.keyType, 'keyType', ['u32', 'u64']);
  const bits = checkBits(8 * keyBytes(keyType), options.bits);
  const most = Math.min(Math.floor(largestArray(backend.info.limits) / 4) - 1, MAX_COUNT);
  const rangeCount = checkWithin(options.rangeCount, 'rangeCount', 0, most);
  return createRunner(RANGES, backend, { keyType, maxCount, bits, rangeCount }, options);
}
