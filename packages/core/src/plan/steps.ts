import type { Limits } from '../device.js';
import { keyBytes, type SortRequest } from '../keys.js';
import type { Tuning } from '../tuning.js';
import { JOB_GRID, NO_JOB, STATE_WORDS, WHOLE_JOB } from './constants.js';
import { gridSide, type Kernels } from './kernels.js';
import { type Chunking, chunkingOf, type Layout } from './layout.js';
import { tileSize } from './memory.js';
import { keyOrder, type Parameters, packParameters } from './parameters.js';
import type { Binding, Count, Dispatch, Kernel, Workgroups } from './types.js';

/** What is the same for every count. */
export interface Setting {
  readonly request: SortRequest;
  readonly tuning: Tuning;
  readonly limits: Limits;
  readonly layout: Layout;
  readonly kernels: Kernels;
}

export interface Step extends Omit<Dispatch, 'kernel'> {
  readonly kernel: Kernel;
}

/** One sort being planned. The algorithms add their steps to it. */
export interface Sort extends Setting, Chunking {
  /** The count, or its bound when the GPU holds it. */
  readonly count: number;
  /** The job of all keys. */
  readonly whole: number;
  /** 1 when the values are indices that the first move generates. */
  readonly generate: number;
  readonly work: Binding;
  readonly steps: Step[];
  /** The keys in and out, then the values in and out, of move number `move`. Even moves leave home. */
  arrays(move: number): Binding[];
  add(stage: string, kernel: Kernel, bindings: Binding[], parameters: Parameters, workgroups: number): void;
  /** As `add`, for a dispatch whose job holds its grid: `workgroups` is then only a bound. */
  addWide: Sort['add'];
}

/** Up to this many workgroups, starting idle ones costs less than an indirect dispatch. */
const DIRECT_WORKGROUPS = 1024;

function gridOf(workgroups: number, side: number): Workgroups {
  const rows = Math.ceil(workgroups / side);
  return [Math.min(workgroups, side), Math.min(rows, side), Math.ceil(rows / side)];
}

export function beginSort(setting: Setting, given: Count): Sort {
  const { request, tuning, limits, layout } = setting;
  const count = typeof given === 'number' ? given : request.maxCount;
  const chunking = chunkingOf(count, request, tuning);
  const common = { ...keyOrder(request), count, tile: tileSize(tuning), chunkTiles: chunking.chunkTiles };
  const state: Binding = { buffer: 'state', offset: 0, size: STATE_WORDS * 4 };
  const pair = (buffer: 'keys' | 'values', spare: number, size: number): Binding[] => [
    { buffer, offset: 0, size },
    { buffer: 'scratch', offset: spare, size },
  ];
  const pairs = [pair('keys', layout.spareKeys, count * keyBytes(request.keyType))];
  if (request.values !== 'none') pairs.push(pair('values', layout.spareValues, count * 4));

  const steps: Step[] = [];
  const adder =
    (wide: boolean): Sort['add'] =>
    (stage, kernel, bindings, parameters, workgroups) => {
      const { job = NO_JOB } = parameters;
      const indirect = wide && job !== NO_JOB && workgroups > DIRECT_WORKGROUPS;
      steps.push({
        stage,
        kernel,
        bindings: [state, ...bindings],
        parameters: packParameters({ ...common, ...parameters, job }),
        workgroups: indirect ? (job + JOB_GRID) * 4 : gridOf(workgroups, gridSide(limits)),
      });
    };

  return {
    ...setting,
    ...chunking,
    count,
    whole: typeof given === 'number' ? NO_JOB : WHOLE_JOB,
    generate: Number(request.values === 'indices'),
    work: { buffer: 'scratch', offset: 0, size: layout.workSize },
    steps,
    arrays: (move) => pairs.flatMap(([home, spare]) => (move % 2 ? [spare, home] : [home, spare])),
    add: adder(false),
    addWide: adder(true),
  };
}
