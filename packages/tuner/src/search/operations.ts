// The search for the operations around a sort. They have few parameters, so it tries one parameter at a time.
import { type Backend, type Profile, VrdxError } from '@vrdx/core';
import {
  checkOptionNames,
  KERNEL_HASH,
  largestArray,
  NAMED_OPERATIONS,
  PROFILE_VERSION,
  type ProfileOperation,
  show,
} from '@vrdx/core/internal';
import {
  describeOperation,
  inputBytes,
  OPERATIONS,
  type OperationName,
  type OperationSpec,
  operationData,
} from '../measure/operation-data.js';
import { type Compare, optionsOf, withComparison } from '../measure/operations.js';
import type { Timing } from '../measure/timing.js';
import type { AutotuneOptions } from './autotune.js';
import { againstControl, CAREFUL } from './contest.js';
import { bucketOf, checkSizes } from './workloads.js';

export interface AutotuneOperationOptions extends Pick<AutotuneOptions, 'sizes' | 'signal'> {
  readonly operation: OperationName;
  readonly onProgress?: (progress: { readonly fraction: number; readonly detail: string }) => void;
}

type Tuning = ProfileOperation['tuning'];

const SIZES = { hardware: [2 ** 20, 2 ** 22, 2 ** 24], software: [2 ** 16] };
/** Larger inputs take the host too long to make and verify. */
const MOST_BYTES = 2 ** 28;

/** One for each variant that a profile tells apart. */
function specsOf(operation: OperationName, count: number): OperationSpec[] {
  if (operation === 'gather') return [12, 16].map((stride) => ({ operation, count, stride, shuffled: true }));
  if (operation !== 'ranges') return [{ operation, count }];
  return [8160, 2 ** 20].map((rangeCount) => ({ operation, count, rangeCount, sparse: false }));
}

/** Keeps the control, unless a measurement that had no part in the choice shows the leader ahead by more than the noise. */
export async function descend(
  control: Tuning,
  choices: Readonly<Record<string, { readonly search: readonly (number | string)[] }>>,
  runs: (tuning: Tuning) => boolean,
  compare: Compare,
): Promise<{ tuning: Tuning; timing: Timing; control: Timing }> {
  let leader = control;
  for (const [name, { search }] of Object.entries(choices)) {
    const others = search
      .filter((value) => value !== leader[name])
      .map((value) => ({ ...leader, [name]: value }));
    const field = [leader, ...others.filter(runs)];
    const timings = await compare(field);
    const gains = timings.map((timing) => againstControl(timing, timings[0]));
    const best = gains.reduce((a, b) => (b.ratio < a.ratio ? b : a));
    if (best.ratio < 1 - best.noise) leader = field[gains.indexOf(best)];
  }
  const [base, timing = base] = await compare(leader === control ? [control] : [control, leader]);
  const { ratio, noise } = againstControl(timing, base);
  return ratio < 1 - noise
    ? { tuning: leader, timing, control: base }
    : { tuning: control, timing: base, control: base };
}

async function tune(
  backend: Backend,
  spec: OperationSpec,
  checkpoint: () => void,
): Promise<ProfileOperation> {
  const { limits } = backend.info;
  const operation = NAMED_OPERATIONS[spec.operation];
  const request = optionsOf(spec) as never;
  const { tuning, timing, control } = await withComparison(backend, operationData(spec), CAREFUL, (compare) =>
    descend(
      operation.defaultTuning(request, limits, {}) as Tuning,
      operation.parameters,
      (candidate) => !operation.tuningProblem(candidate, limits),
      (tunings) => {
        checkpoint();
        return compare(tunings);
      },
    ),
  );
  const { minCount, maxCount } = bucketOf(spec.count);
  const { median: ms, spread, timer } = timing;
  return {
    operation: operation.name,
    variant: operation.variantOf(request),
    kernels: operation.hash,
    minCount,
    maxCount,
    tuning,
    evidence: { count: spec.count, ms, defaultMs: control.median, spread, timer },
  };
}

/** Searches the tuning of one operation, and gives a profile with its entries alone. It stores nothing. */
export async function autotuneOperation(
  backend: Backend,
  options: AutotuneOperationOptions,
): Promise<Profile> {
  checkOptionNames(options, ['operation', 'sizes', 'signal', 'onProgress']);
  const { operation, sizes, signal, onProgress } = options;
  if (!backend?.info?.limits) {
    throw new VrdxError(
      'INVALID_ARGUMENT',
      "autotuneOperation takes backendOf(device), from the backend's /backend entry.",
    );
  }
  if (!OPERATIONS.includes(operation)) {
    throw new VrdxError('INVALID_OPTION', `operation is ${show(operation)}; use ${OPERATIONS.join(', ')}.`);
  }
  const { hardware, limits, identity } = backend.info;
  const counts = sizes === undefined ? SIZES[hardware ? 'hardware' : 'software'] : checkSizes(sizes);
  const most = Math.min(largestArray(limits), sizes ? Infinity : MOST_BYTES);
  const all = counts.flatMap((count) => specsOf(operation, count));
  const tooLarge = all.filter((spec) => inputBytes(spec) > most);
  if (sizes && tooLarge.length) {
    throw new VrdxError(
      'COUNT_TOO_LARGE',
      `The device cannot hold "${describeOperation(tooLarge[0])}". Choose smaller sizes.`,
    );
  }

  const specs = all.filter((spec) => !tooLarge.includes(spec));
  const operations: ProfileOperation[] = [];
  for (const spec of specs) {
    const checkpoint = () => {
      onProgress?.({ fraction: operations.length / specs.length, detail: describeOperation(spec) });
      signal?.throwIfAborted();
    };
    checkpoint();
    operations.push(await tune(backend, spec, checkpoint));
  }
  return {
    version: PROFILE_VERSION,
    kernels: KERNEL_HASH,
    device: { ...identity },
    workloads: [],
    operations,
  };
}
