import type { Limits } from './device.js';
import { VrdxError } from './errors.js';
import { keyBytes, type SortRequest } from './keys.js';
import { finishWords, scatterWords } from './plan/memory.js';

export interface Tuning {
  /** How the scatter ranks keys: by subgroup ballots, or with workgroup barriers alone. */
  readonly ranking: 'subgroup' | 'barrier';
  /** Invocations in a workgroup of the count and scatter kernels. */
  readonly workgroupSize: number;
  /** Keys per invocation there. Times `workgroupSize`, it is the tile. */
  readonly partitionDivision: number;
  /** With `sectors`, the scatter spends more stores so that none of them splits a 32-byte sector with the next. */
  readonly writes: 'striped' | 'sectors';
  /** Invocations in a workgroup of the finish kernel, which sorts in shared memory. */
  readonly finishWorkgroupSize: number;
  /** Keys per invocation there. Odd, which avoids bank conflicts. */
  readonly finishDivision: number;
  /** Up to this count, keys that fit one finish workgroup are sorted in one dispatch. */
  readonly singleUpTo: number;
  /** In a sorter with up to this `maxCount`, passes have no spine. */
  readonly spinelessUpTo: number;
  /** From this count (four times it for f32), the GPU skips the passes of digits that all keys share. */
  readonly skipFrom: number;
  /** `adaptive` lets the GPU replace the low digits' passes with the finish kernel. */
  readonly algorithm: 'plain' | 'adaptive';
  /** From this count, `adaptive` applies. */
  readonly adaptiveFrom: number;
  /** Passes on the top digits before the finish. With 0, `maxCount` decides, and may enlarge the finish. */
  readonly prefixPasses: number;
}

export interface Parameter {
  /** The values that the tuner tries. With no `range`, no others are valid. */
  readonly search: readonly (number | string)[];
  /** Valid values are `min + i * step`, up to `max`. */
  readonly range?: readonly [min: number, max: number, step: number];
  readonly limit?: 'workgroupSize';
}

/** The finish's sorting network has 16 wires. */
export const LONGEST_FINISH_DIVISION = 15;
const NEVER = 0xffffffff;
const threshold = (...search: number[]): Parameter => ({ search, range: [0, NEVER, 1] });
const workgroup = (...search: number[]): Parameter => ({
  search,
  range: [32, 1024, 32],
  limit: 'workgroupSize',
});

export const PARAMETERS: Readonly<Record<keyof Tuning, Parameter>> = {
  ranking: { search: ['subgroup', 'barrier'] },
  workgroupSize: workgroup(64, 128, 256, 384, 512, 768, 1024),
  partitionDivision: { search: [4, 6, 8, 10, 11, 12, 14, 16, 18, 19], range: [1, 32, 1] },
  writes: { search: ['striped', 'sectors'] },
  finishWorkgroupSize: workgroup(128, 256, 384, 512, 1024),
  finishDivision: { search: [5, 7, 9, 11, 13, 15], range: [3, LONGEST_FINISH_DIVISION, 2] },
  singleUpTo: threshold(0, 2 ** 12, 2 ** 14),
  spinelessUpTo: threshold(0, 2 ** 18, 2 ** 20, 2 ** 21),
  skipFrom: threshold(2 ** 16, 2 ** 21, 2 ** 23),
  algorithm: { search: ['plain', 'adaptive'] },
  adaptiveFrom: threshold(2 ** 16, 2 ** 20, 2 ** 22, 2 ** 24),
  prefixPasses: { search: [0, 1, 2, 3] },
};

function parameterProblem(name: string, value: unknown, limits: Limits): string | undefined {
  if (!Object.hasOwn(PARAMETERS, name)) {
    return `there is no parameter ${name}; use ${Object.keys(PARAMETERS).join(', ')}`;
  }
  const { search, range, limit } = PARAMETERS[name as keyof Tuning];
  const found = `${name} is ${typeof value === 'string' ? `'${value}'` : String(value)}`;
  if (!range) return search.includes(value as string) ? undefined : `${found}; use ${search.join(' or ')}`;
  const [min, , step] = range;
  const max = Math.min(range[1], limit ? limits[limit] : NEVER);
  if (typeof value === 'number' && value >= min && value <= max && (value - min) % step === 0) return;
  return `${found}; use ${min} to ${max} in steps of ${step}`;
}

/** Why the device cannot run this tuning, if it cannot. */
export function tuningProblem(tuning: Tuning, limits: Limits): string | undefined {
  for (const [name, value] of Object.entries(tuning)) {
    const problem = parameterProblem(name, value, limits);
    if (problem) return problem;
  }
  if (tuning.ranking === 'subgroup') {
    if (!limits.subgroups) return "the device has no working subgroups; use ranking 'barrier'";
    if (tuning.workgroupSize % limits.subgroups.max) {
      return `workgroupSize is ${tuning.workgroupSize}; use a multiple of the subgroup size, ${limits.subgroups.max}`;
    }
  }
  const needs: [number, string][] = [
    [scatterWords(tuning, limits), 'workgroupSize or partitionDivision'],
    [finishWords(tuning), 'finishWorkgroupSize or finishDivision'],
  ];
  for (const [words, names] of needs) {
    if (words * 4 > limits.workgroupMemory) {
      return `it needs ${words * 4} bytes of workgroup memory and the device has ${limits.workgroupMemory}; lower ${names}`;
    }
  }
}

export function checkTuning(tuning: Tuning, limits: Limits): void {
  const problem = tuningProblem(tuning, limits);
  if (problem) throw new VrdxError('INVALID_TUNING', `The tuning cannot run: ${problem}.`);
}

type Shape = readonly [workgroupSize: number, division: number];

/** The tuning that most users run: the first shape on a list that the device's limits allow. */
export function defaultTuning(request: SortRequest, limits: Limits): Tuning {
  const { maxCount } = request;
  const wide = keyBytes(request.keyType) === 8;
  const pairs = request.values !== 'none';
  const base: Tuning = {
    ranking: 'barrier',
    workgroupSize: 32,
    partitionDivision: 4,
    writes: 'striped',
    finishWorkgroupSize: 32,
    finishDivision: 15,
    singleUpTo: 2 ** 14,
    spinelessUpTo: 2 ** 20,
    skipFrom: 2 ** 21,
    algorithm: 'adaptive',
    adaptiveFrom: wide ? 2 ** 20 : pairs ? 2 ** 23 : 3 * 2 ** 22,
    prefixPasses: 0,
  };
  const large: Shape = pairs ? [1024, 8] : wide ? [512, 8] : [256, 19];
  const best: Shape = maxCount <= 2 ** 18 ? [512, 4] : maxCount <= 2 ** 22 ? [512, 8] : large;
  const tiles: Shape[] = [best, [512, 8], [256, 12], [128, 12], [64, 12]];
  const finishes: Shape[] = [maxCount <= 4608 ? [512, 9] : [256, 15], [256, 15], [128, 15]];

  const firstThatRuns = (candidates: Tuning[], last: Tuning): Tuning =>
    candidates.find((candidate) => !tuningProblem(candidate, limits)) ?? last;
  const tiled = firstThatRuns(
    (['subgroup', 'barrier'] as const).flatMap((ranking) =>
      tiles.map(([workgroupSize, partitionDivision]) => ({
        ...base,
        ranking,
        workgroupSize,
        partitionDivision,
      })),
    ),
    base,
  );
  return firstThatRuns(
    finishes.map(([finishWorkgroupSize, finishDivision]) => ({
      ...tiled,
      finishWorkgroupSize,
      finishDivision,
    })),
    tiled,
  );
}
