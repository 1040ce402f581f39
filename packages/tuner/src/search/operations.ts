// The search for all but the sort of one array of 32-bit or 64-bit keys. It tries one parameter at a time.
import { type Backend, VrdxError } from '@vrdx/core';
import {
  checkOptionNames,
  KERNEL_HASH,
  largestArray,
  NAMED_OPERATIONS,
  PROFILE_VERSION,
  type ProfileOperation,
  show,
  type TunableName,
} from '@vrdx/core/internal';
import { budgetOf } from '../measure/budget.js';
import { describeOperation, inputBytes, operationData } from '../measure/operation-data.js';
import { type Compare, withComparison } from '../measure/operations.js';
import type { Timing } from '../measure/timing.js';
import { NO_PROFILE } from '../measure/workload.js';
import type { AutotuneOptions, AutotuneResult } from './autotune.js';
import { againstControl, CAREFUL } from './contest.js';
import { operationSpaceOf, type Tuning, type Variant, variantsOf } from './operation-space.js';
import { bucketOf, checkSizes, LAST_COUNT } from './workloads.js';

export interface AutotuneOperationOptions
  extends Pick<AutotuneOptions, 'quick' | 'budgetSeconds' | 'sizes' | 'signal'> {
  readonly operation: TunableName;
  readonly onProgress?: (progress: { readonly fraction: number; readonly detail: string }) => void;
}

declare const performance: { now(): number };

/** A quick search takes the first size, and the first variant. */
const SIZES = { hardware: [2 ** 22, 2 ** 20, 2 ** 24], software: [2 ** 16] };
/** Larger inputs take the host too long to make and verify. */
const MOST_BYTES = 2 ** 28;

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
  known?: Tuning,
): Promise<Found> {
  let leader = control;
  const challenge = async (others: readonly Tuning[]): Promise<void> => {
    if (!others.length) return;
    const field = [leader, ...others];
    const timings = await compare(field);
    const gains = timings.map((timing) => againstControl(timing, timings[0]));
    const best = gains.reduce((a, b) => (b.ratio < a.ratio ? b : a));
    if (best.ratio < 1 - best.noise) leader = field[gains.indexOf(best)];
  };
  // Even a search with no time must not replace a good entry by the default.
  await challenge(known ? [known] : []);
  for (const [name, { search }] of Object.entries(choices)) {
    const others = search
      .filter((value) => value !== leader[name])
      .map((value) => ({ ...leader, [name]: value }));
    await challenge(others.filter(runs));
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

/** What the device's profiles give today, of the parameters that the control has. */
function tuningInUse(
  { profiles = [] }: Backend,
  { operation, variant }: Pick<ProfileOperation, 'operation' | 'variant'>,
  count: number,
  control: Tuning,
): Tuning | undefined {
  const entry = profiles
    .flatMap(({ workloads }) => workloads)
    .filter((each) => each.operation === operation && each.variant === variant)
    .find(({ minCount, maxCount }) => minCount <= count && count <= maxCount);
  return (
    entry &&
    Object.fromEntries(Object.entries(control).map(([name, value]) => [name, entry.tuning[name] ?? value]))
  );
}

/** `hasTime` is asked before each parameter. The winner is confirmed and guarded even so. */
async function tune(
  backend: Backend,
  specs: Variant,
  checkpoint: () => void,
  hasTime: () => boolean,
): Promise<ProfileOperation> {
  const [spec, ...guards] = specs;
  const operation = NAMED_OPERATIONS[spec.operation as TunableName];
  const { variant, choices, control: base, runs } = operationSpaceOf(specs, backend.info.limits);
  const entry = { operation: operation.name, variant, kernels: operation.hash };
  const profileOf = (tuning: object) => ({
    ...NO_PROFILE,
    operations: [{ ...entry, minCount: 0, maxCount: LAST_COUNT, tuning }],
  });
  const known = tuningInUse(backend, entry, spec.count, base);
  const found = await withComparison(backend, operationData(spec), profileOf, CAREFUL, (compare) =>
    descend(
      base,
      choices,
      (candidate) => runs(candidate) && hasTime(),
      (tunings) => {
        checkpoint();
        return compare(tunings);
      },
      known && runs(known) ? known : undefined,
    ),
  );
  const { tuning, timing, control } = await guarded(
    base,
    found,
    guards.map((guard) => (tunings) => {
      checkpoint();
      return withComparison(backend, operationData(guard), profileOf, CAREFUL, (compare) => compare(tunings));
    }),
  );
  const { minCount, maxCount } = bucketOf(spec.count);
  const { median: ms, spread, timer } = timing;
  return {
    ...entry,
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
): Promise<Pick<AutotuneResult, 'profile' | 'warnings'>> {
  checkOptionNames(options, ['operation', 'quick', 'budgetSeconds', 'sizes', 'signal', 'onProgress']);
  const { operation, quick, sizes, signal, onProgress } = options;
  const end = performance.now() + 1000 * budgetOf(options);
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
  const taken = quick ? 1 : undefined;
  const counts =
    sizes === undefined ? SIZES[hardware ? 'hardware' : 'software'].slice(0, taken) : checkSizes(sizes);
  const most = Math.min(largestArray(limits), sizes ? Infinity : MOST_BYTES);
  const all = counts.flatMap((count) => variantsOf(operation, count).slice(0, taken));
  const tooLarge = all.filter(([spec]) => inputBytes(spec) > most);
  if (sizes && tooLarge.length) {
    throw new VrdxError(
      'COUNT_TOO_LARGE',
      `The device cannot hold "${describeOperation(tooLarge[0][0])}". Choose smaller sizes.`,
    );
  }

  const variants = all.filter((variant) => !tooLarge.includes(variant));
  const operations: ProfileOperation[] = [];
  let isHurried = false;
  for (const [i, variant] of variants.entries()) {
    if (i > 0 && performance.now() > end) break;
    const deadline = performance.now() + (end - performance.now()) / (variants.length - i);
    const checkpoint = () => {
      onProgress?.({ fraction: i / variants.length, detail: describeOperation(variant[0]) });
      signal?.throwIfAborted();
    };
    const hasTime = () => {
      const isLate = performance.now() > deadline;
      isHurried ||= isLate;
      return !isLate;
    };
    checkpoint();
    operations.push(await tune(backend, variant, checkpoint, hasTime));
  }
  const unreached = variants.slice(operations.length).map(([spec]) => describeOperation(spec));
  return {
    profile: {
      version: PROFILE_VERSION,
      kernels: KERNEL_HASH,
      device: { ...identity },
      workloads: [],
      operations,
    },
    warnings: [
      ...(isHurried
        ? [`The time budget left candidates for ${operation} untried; a larger one may find faster tunings.`]
        : []),
      ...(unreached.length
        ? [`The time budget ran out before ${unreached.join('; ')}. Raise it to tune them.`]
        : []),
    ],
  };
}
