// A stable pass for each digit, least significant first.
import type { Range } from '../../plan/builder.js';
import { atLeast, divideUp, type Expression, highest, max, min } from '../../plan/expression.js';
import { COPY_JOB, JOB_WORDS, PASS_JOBS, RADIX, RECOUNT_JOB, ROW_BATCH, SPINE_DIGITS } from './constants.js';
import { CHOOSE, COPY, COUNT, SCATTER, SPINE } from './kernels.js';
import {
  countShape,
  isSpineless,
  longestChunk,
  SPINELESS_CHUNKS,
  scatterShape,
  tileSize,
  upTo,
} from './shapes.js';
import { digitShifts, gridOf, type Job, type Sort } from './sorting.js';
import type { Tuning } from './types.js';

/** Enough count workgroups to fill a large GPU. Beyond that, longer chunks keep the spine short. */
const WANTED_CHUNKS = 256;

interface Passes extends Sort {
  readonly tiles: Expression;
  readonly chunks: Expression;
  readonly parameters: Sort['parameters'] & { readonly chunkTiles: Expression };
  readonly memory: Sort['memory'] & Record<'chunkRows' | 'tileRows' | 'findings', Range>;
  /** Where the values are after so many moves. */
  valuesAfter(moves: number): Range | undefined;
}

function beginPasses(sort: Sort): Passes {
  const { builder, request, tuning } = sort;
  const tiles = divideUp(min(sort.count, request.maxCount), tileSize(tuning));
  const wanted = isSpineless(request, tuning) ? SPINELESS_CHUNKS : WANTED_CHUNKS;
  const chunkTiles = min(longestChunk(tuning), divideUp(tiles, wanted));
  const mostChunks = highest(min(tiles, max(wanted, divideUp(tiles, longestChunk(tuning)))));
  return {
    ...sort,
    tiles,
    chunks: divideUp(tiles, chunkTiles),
    valuesAfter: (moves) => (moves % 2 ? sort.memory.spareValues : sort.memory.homeValues),
    parameters: { ...sort.parameters, chunkTiles },
    memory: {
      ...sort.memory,
      // A scatter with no spine reads whole batches of rows.
      chunkRows: builder.temporary(4 * RADIX * Math.ceil(mostChunks / ROW_BATCH) * ROW_BATCH),
      tileRows: builder.temporary(4 * RADIX * highest(tiles)),
      findings: builder.temporary(8 * mostChunks),
    },
  };
}

/** The memory, with the arrays of move number `move`. In even moves, the keys leave home. */
function bindingsOf({ memory, valuesAfter }: Passes, move: number) {
  const [from, to] = move % 2 ? [memory.spareKeys, memory.homeKeys] : [memory.homeKeys, memory.spareKeys];
  return {
    ...memory,
    keysIn: move ? from : memory.givenKeys,
    keysOut: to,
    valuesIn: valuesAfter(move),
    valuesOut: valuesAfter(move + 1),
  };
}

/** Kept keys are not written by the last pass, or by the copy. A stand-in saves the room for them. */
function lastBindings(sort: Passes, move: number) {
  return { ...bindingsOf(sort, move), ...(sort.request.keepKeys && { keysOut: sort.builder.temporary(8) }) };
}

/** A job that the GPU wrote in full. */
const jobAt = (job: number): Job => ({ job, shift: 0, generate: 0 });

/** Chunks are few, so a count workgroup spreads a long tile over more invocations. Narrow keys lose by that. */
function countTuning({ tuning, request, builder }: Sort): Tuning {
  const { workgroupSize: size, partitionDivision: division } = tuning;
  const suits = (factor: number) => division % factor === 0 && factor * size <= upTo(1024, builder.limits);
  const factor = (division > 12 && !request.narrow && [4, 2].find(suits)) || 1;
  return { ...tuning, workgroupSize: factor * size, partitionDivision: division / factor };
}

function addCount(sort: Passes, stage: string, index: number, job: Job, SURVEY = 0): void {
  sort.builder.dispatch(stage, COUNT, {
    constants: { ...sort.constants, ...countShape(countTuning(sort)), SURVEY },
    parameters: { ...sort.parameters, ...job },
    bindings: bindingsOf(sort, index),
    workgroups: sort.chunks,
  });
}

/** Pass number `index`, from 0: count, spine, scatter. */
function addPass(sort: Passes, index: number, job: Job, countJob = job): void {
  const { builder, request, tuning } = sort;
  const last = Number(index === digitShifts(request).length - 1);
  const parameters = { ...sort.parameters, ...job, last };
  addCount(sort, `count ${index + 1}`, index, countJob);
  if (!isSpineless(request, tuning)) {
    const WORKGROUP_SIZE = upTo(256, builder.limits);
    builder.dispatch(`spine ${index + 1}`, SPINE, {
      constants: { WORKGROUP_SIZE, SLICES: WORKGROUP_SIZE / SPINE_DIGITS },
      parameters,
      bindings: sort.memory,
      workgroups: RADIX / SPINE_DIGITS,
    });
  }
  builder.dispatch(`scatter ${index + 1}`, SCATTER, {
    constants: { ...sort.constants, ...scatterShape(request, tuning, builder.limits) },
    parameters,
    bindings: last ? lastBindings(sort, index) : bindingsOf(sort, index),
    workgroups: sort.tiles,
    indirect: gridOf(sort, job.job),
  });
}

function addCopyHome(sort: Passes, job: Job): void {
  sort.builder.dispatch('copy', COPY, {
    constants: { ...sort.constants, WORKGROUP_SIZE: upTo(512, sort.builder.limits) },
    parameters: { ...sort.parameters, ...job },
    bindings: lastBindings(sort, 1),
    workgroups: sort.tiles,
    indirect: gridOf(sort, job.job),
  });
}

/**
 * Lets an odd number of moves bring the values home, where it can. Indices may start anywhere. Beside kept keys,
 * other values make their first stop in a third array, because no copy is then left at all.
 */
function withValuesEndingHome(sort: Passes, passes: number, most: number): Passes | undefined {
  const { builder, request, memory, valuesAfter } = sort;
  const swapped = (moves: number) => valuesAfter(moves + 1);
  if (request.values === 'indices') return { ...sort, valuesAfter: swapped };
  if (!request.keepKeys || passes === 1) return;
  const first = [memory.homeValues, builder.temporary(4 * most)];
  return { ...sort, valuesAfter: (moves) => first[moves] ?? swapped(moves) };
}

/** For up to `most` keys. */
function addEveryPass(sort: Passes, most: number): void {
  const { job, generate } = sort.whole;
  const shifts = digitShifts(sort.request);
  const odd = shifts.length % 2;
  const homing = odd && withValuesEndingHome(sort, shifts.length, most);
  for (const [index, shift] of shifts.entries()) {
    addPass(homing || sort, index, { job, shift, generate: index ? 0 : generate });
  }
  if (!odd || (homing && sort.request.keepKeys)) return;
  const constants = { ...sort.constants, ...(homing && { VALUES: 0 }) };
  addCopyHome({ ...sort, constants }, { job, shift: 0, generate: 0 });
}

/** The first count also finds the bits that vary, and the GPU passes over those alone. */
function addSkippingPasses(sort: Passes): void {
  const shifts = digitShifts(sort.request);
  const survey = { ...sort.whole, shift: shifts[0] };
  addCount(sort, 'survey', 0, survey, 1);
  sort.builder.dispatch('choose', CHOOSE, {
    constants: { WORKGROUP_SIZE: upTo(256, sort.builder.limits) },
    parameters: { ...sort.parameters, ...survey },
    bindings: sort.memory,
    workgroups: 1,
  });
  for (const index of shifts.keys()) {
    const job = jobAt(PASS_JOBS + index * JOB_WORDS);
    addPass(sort, index, job, index ? job : jobAt(RECOUNT_JOB));
  }
  addCopyHome(sort, jobAt(COPY_JOB));
}

/** For counts up to the request's `maxCount`. */
export function addPlainSort(sort: Sort): void {
  const { builder, request, tuning, count } = sort;
  const passes = beginPasses(sort);
  // 32-bit floats seldom share a whole digit, so looking for one has to cost them a smaller share.
  const skipFrom = tuning.skipFrom * (request.keyType === 'f32' ? 4 : 1);
  builder.when(
    atLeast(min(count, request.maxCount), skipFrom),
    () => addSkippingPasses(passes),
    () => addEveryPass(passes, Math.min(request.maxCount, skipFrom)),
  );
}
