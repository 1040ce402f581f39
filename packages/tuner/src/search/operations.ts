// The search for top-k and the operations around a sort. They have few parameters, so it tries one parameter at a time.
import { type Backend, type Profile, VrdxError } from '@vrdx/core';
import {
  checkOptionNames,
  KERNEL_HASH,
  largestArray,
  NAMED_OPERATIONS,
  PARAMETERS,
  PROFILE_VERSION,
  type ProfileOperation,
  show,
  type TunableName,
} from '@vrdx/core/internal';
import {
  describeOperation,
  inputBytes,
  type OperationSpec,
  operationData,
} from '../measure/operation-data.js';
import { type Compare, optionsOf, withComparison } from '../measure/operations.js';
import { topKSpec } from '../measure/row-data.js';
import type { Timing } from '../measure/timing.js';
import type { AutotuneOptions } from './autotune.js';
import { againstControl, CAREFUL } from './contest.js';
import { bucketOf, checkSizes } from './workloads.js';

export interface AutotuneOperationOptions extends Pick<AutotuneOptions, 'sizes' | 'signal'> {
  readonly operation: TunableName;
  readonly onProgress?: (progress: { readonly fraction: number; readonly detail: string }) => void;
}

type Tuning = ProfileOperation['tuning'];

const SIZES = { hardware: [2 ** 20, 2 ** 22, 2 ** 24], software: [2 ** 16] };
/** Larger inputs take the host too long to make and verify. */
const MOST_BYTES = 2 ** 28;

/** The workload that is tuned, and others that its entry covers too. */
type Variant = readonly OperationSpec[];

/** One for each that a profile tells apart. */
function variantsOf(operation: TunableName, count: number): Variant[] {
  switch (operation) {
    case 'gather':
      return [12, 16].map((stride) => [{ operation, count, stride, shuffled: true }]);
    case 'ranges':
      return [8160, 2 ** 20].map((rangeCount) => [{ operation, count, rangeCount, sparse: false }]);
    case 'top-k': {
      const whole = [1024, 50, 2 ** 16].map((k) => topKSpec(count, k));
      const rows = [topKSpec(count, 50, 2 ** 17), topKSpec(count, 100, 2 ** 14), topKSpec(count, 8, 256)];
      return (['f32', 'f64'] as const).flatMap((keyType) =>
        [whole, rows].map((specs) => specs.map((spec) => ({ ...spec, keyType }))),
      );
    }
    default:
      return [[{ operation, count }]];
  }
}

interface Found {
  readonly tuning: Tuning;
  readonly timing: Timing;
  readonly control: Timing;
}

/** Keeps the control, unless a measurement that had no part in the choice shows the leader ahead by more than the noise. */
export async function descend(
  control: Tuning,
  choices: Readonly<Record<string, { readonly search: readonly (number | string)[] }>>,
  runs: (tuning: Tuning) => boolean,
  compare: Compare,
): Promise<Found> {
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

/** Goes back to the control if the winner is slower on any of the other workloads. */
export async function guarded(control: Tuning, found: Found, guards: readonly Compare[]): Promise<Found> {
  for (const compare of found.tuning === control ? [] : guards) {
    const [base, timing] = await compare([control, found.tuning]);
    const { ratio, noise } = againstControl(timing, base);
    if (ratio > 1 + noise) return { ...found, tuning: control, timing: found.control };
  }
  return found;
}

async function tune(
  backend: Backend,
  [spec, ...guards]: Variant,
  checkpoint: () => void,
): Promise<ProfileOperation> {
  const { limits } = backend.info;
  const operation = NAMED_OPERATIONS[spec.operation as TunableName];
  const data = operationData(spec);
  const request = optionsOf(data) as never;
  const defaults = operation.defaultTuning(request, limits, {}) as Tuning;
  const choices = Object.entries(operation.parameters).filter(
    // Top-k's last sort keeps its defaults, which follow k as no entry can.
    ([name]) => spec.operation !== 'top-k' || !(name in PARAMETERS),
  );
  const base = Object.fromEntries(choices.map(([name]) => [name, defaults[name]]));
  const found = await withComparison(backend, data, CAREFUL, (compare) =>
    descend(
      base,
      Object.fromEntries(choices),
      (candidate) => !operation.tuningProblem({ ...defaults, ...candidate }, limits),
      (tunings) => {
        checkpoint();
        return compare(tunings);
      },
    ),
  );
  const { tuning, timing, control } = await guarded(
    base,
    found,
    guards.map((guard) => (tunings) => {
      checkpoint();
      return withComparison(backend, operationData(guard), CAREFUL, (compare) => compare(tunings));
    }),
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
  const names = Object.keys(NAMED_OPERATIONS);
  if (!names.includes(operation)) {
    throw new VrdxError('INVALID_OPTION', `operation is ${show(operation)}; use ${names.join(', ')}.`);
  }
  const { hardware, limits, identity } = backend.info;
  const counts = sizes === undefined ? SIZES[hardware ? 'hardware' : 'software'] : checkSizes(sizes);
  const most = Math.min(largestArray(limits), sizes ? Infinity : MOST_BYTES);
  const all = counts.flatMap((count) => variantsOf(operation, count));
  const tooLarge = all.filter(([spec]) => inputBytes(spec) > most);
  if (sizes && tooLarge.length) {
    throw new VrdxError(
      'COUNT_TOO_LARGE',
      `The device cannot hold "${describeOperation(tooLarge[0][0])}". Choose smaller sizes.`,
    );
  }

  const variants = all.filter((variant) => !tooLarge.includes(variant));
  const operations: ProfileOperation[] = [];
  for (const variant of variants) {
    const checkpoint = () => {
      onProgress?.({ fraction: operations.length / variants.length, detail: describeOperation(variant[0]) });
      signal?.throwIfAborted();
    };
    checkpoint();
    operations.push(await tune(backend, variant, checkpoint));
  }
  return {
    version: PROFILE_VERSION,
    kernels: KERNEL_HASH,
    device: { ...identity },
    workloads: [],
    operations,
  };
}
