import type { Limits } from '../../device.js';
import { keyBytes, type SortRequest } from '../../keys.js';
import { workgroupBytes } from '../../plan/kernel.js';
import {
  memoryProblem,
  NEVER,
  type Parameters,
  parameterProblem,
  RANKING,
  threshold,
  workgroup,
} from '../../tuning.js';
import { FEWEST_DIGITS } from './adaptive.js';
import { FINISH, SCATTER } from './kernels.js';
import { finishShape, isLean, LONGEST_FINISH_DIVISION, scatterMemory, tileSize } from './shapes.js';
import { digitShifts } from './sorting.js';
import type { Tuning } from './types.js';

export const PARAMETERS: Parameters<Tuning> = {
  ranking: RANKING,
  workgroupSize: workgroup(64, 128, 256, 384, 512, 768, 1024),
  partitionDivision: { kind: 'number', search: [4, 6, 8, 10, 11, 12, 14, 16, 18, 19], range: [1, 32, 1] },
  writes: { kind: 'choice', search: ['striped', 'sectors'] },
  finishWorkgroupSize: workgroup(128, 256, 384, 512, 1024),
  finishDivision: { kind: 'number', search: [5, 7, 9, 11, 13, 15], range: [3, LONGEST_FINISH_DIVISION, 2] },
  singleUpTo: threshold('upTo', 0, 2 ** 12, 2 ** 14),
  spinelessUpTo: threshold('upTo', 0, 2 ** 18, 2 ** 20, 2 ** 21),
  skipFrom: threshold('from', 2 ** 16, 2 ** 21, 2 ** 23),
  algorithm: { kind: 'choice', search: ['plain', 'adaptive'] },
  adaptiveFrom: threshold('from', 2 ** 16, 2 ** 20, 2 ** 22, 2 ** 24),
  partsPerRange: { kind: 'number', search: [4, 6, 10], range: [1, 64, 1] },
};

/** Why the device cannot run this tuning, if it cannot. */
export function tuningProblem(tuning: Tuning, limits: Limits): string | undefined {
  const problem = parameterProblem(PARAMETERS, tuning, limits);
  if (problem) return problem;
  const width = (tuning.ranking === 'subgroup' && limits.subgroups?.max) || 1;
  if (tuning.workgroupSize % width) {
    return `workgroupSize is ${tuning.workgroupSize}; use a multiple of the subgroup size, ${width}`;
  }
  return (
    memoryProblem(
      workgroupBytes(SCATTER, scatterMemory(tuning, limits)),
      limits,
      'workgroupSize or partitionDivision',
    ) ??
    memoryProblem(
      workgroupBytes(FINISH, finishShape(tuning, limits)),
      limits,
      'finishWorkgroupSize or finishDivision',
    )
  );
}

/** What the adaptive sort reaches on most GPUs, once the planner has widened the default finish. */
export const LARGEST_ADAPTIVE = 2 ** 28;

type Shape = readonly [workgroupSize: number, division: number];

/** Bounds checks cost the adaptive sort more than three passes, which with kept keys also need no copy. */
function favoursPasses({ maxCount, keepKeys }: SortRequest, { boundsChecked }: Limits): boolean {
  return !!(boundsChecked && keepKeys) && maxCount < 2 ** 22;
}

/** The best tile and finish for plain passes. A scatter needs two workgroups on each multiprocessor to hide its waits. */
function plainShapes(request: SortRequest, limits: Limits): [tile: Shape, finish: Shape] {
  const { maxCount, keyType, values } = request;
  const longer = favoursPasses(request, limits) && maxCount > 2 ** 21 && keyBytes(keyType) === 4;
  const alone = values === 'none';
  const large: Shape = keyBytes(keyType) === 8 ? [alone ? 512 : 1024, 8] : [256, alone ? 16 : 20];
  return [
    maxCount <= 2 ** 18 ? [512, 4] : longer ? [384, 14] : maxCount <= 2 ** 22 ? [512, 8] : large,
    maxCount <= 4608 ? [512, 9] : [256, 15],
  ];
}

/**
 * The adaptive sort wants many small workgroups on each multiprocessor. Its shapes grow with the count to keep the
 * runs long, and the tables small beside the data.
 */
function adaptiveShapes(request: SortRequest, limits: Limits): [tile: Shape, finish: Shape] {
  const { maxCount, keyType, values } = request;
  const leanDivision = maxCount <= 2 ** 25 ? 12 : maxCount <= 2 ** 27 ? 16 : limits.boundsChecked ? 22 : 24;
  const longest = keyBytes(keyType) === 4 && maxCount > 2 ** 27 ? 14 : 12;
  const division = isLean(request) ? leanDivision : maxCount <= 2 ** 25 ? 8 : longest;
  const large: Shape = maxCount > 2 ** 26 ? [256, 15] : values === 'none' ? [384, 9] : [512, 7];
  return [[256, division], maxCount <= 2 ** 23 ? [256, 7] : maxCount <= 2 ** 24 ? [384, 7] : large];
}

/** The tuning that most users run: the first shape on a list that the device's limits allow. */
export function defaultTuning(request: SortRequest, limits: Limits, own: Partial<Tuning> = {}): Tuning {
  const { maxCount } = request;
  const digits = digitShifts(request).length;
  // The extra stores pay in long passes over pairs, unless each has a bounds check.
  const pairs = request.values !== 'none' && keyBytes(request.keyType) === 4;
  const bySector = pairs && digits < FEWEST_DIGITS && maxCount > 2 ** 22 && !limits.boundsChecked;
  const base: Tuning = {
    ranking: 'barrier',
    workgroupSize: 32,
    partitionDivision: 4,
    writes: bySector ? 'sectors' : 'striped',
    finishWorkgroupSize: 32,
    finishDivision: 15,
    singleUpTo: 2 ** 14,
    spinelessUpTo: 2 ** 20,
    // With so few digits, the survey costs a tenth of the sort, and one of them is seldom shared.
    skipFrom: digits > 3 ? 2 ** 21 : NEVER,
    algorithm: 'adaptive',
    // The more passes it saves, the sooner it pays.
    adaptiveFrom:
      digits > 4 ? 2 ** 18 : digits === 4 ? 2 ** 19 : favoursPasses(request, limits) ? 2 ** 22 : 2 ** 20,
    partsPerRange: maxCount <= 2 ** 24 ? 6 : maxCount <= 2 ** 25 ? 8 : 10,
  };
  const { algorithm, adaptiveFrom } = { ...base, ...own };
  const adaptive =
    algorithm === 'adaptive' &&
    maxCount >= adaptiveFrom &&
    maxCount <= LARGEST_ADAPTIVE &&
    digits >= FEWEST_DIGITS;
  const [tile, finish] = (adaptive ? adaptiveShapes : plainShapes)(request, limits);
  const tiles: Shape[] = [tile, [512, 8], [256, 12], [128, 12], [64, 12]];
  const finishes: Shape[] = [finish, [256, 15], [128, 15]];

  const firstThatRuns = (candidates: Tuning[], last: Tuning): Tuning =>
    candidates.find((candidate) => !tuningProblem(candidate, limits)) ?? last;
  const tiledFor = (ranking: Tuning['ranking'], last: Tuning): Tuning =>
    firstThatRuns(
      tiles.map(([workgroupSize, partitionDivision]) => ({
        ...base,
        ranking,
        workgroupSize,
        partitionDivision,
      })),
      last,
    );
  const barrier = tiledFor('barrier', base);
  const subgroup = tiledFor('subgroup', barrier);
  // Subgroups of unknown width need counters for the narrowest, which can leave room for a small tile only.
  const cramped =
    limits.subgroups?.min !== limits.subgroups?.max && 2 * tileSize(subgroup) < tileSize(barrier);
  const tiled = own.ranking === 'barrier' || (cramped && own.ranking !== 'subgroup') ? barrier : subgroup;
  return firstThatRuns(
    finishes.map(([finishWorkgroupSize, finishDivision]) => ({
      ...tiled,
      finishWorkgroupSize,
      finishDivision,
    })),
    tiled,
  );
}
