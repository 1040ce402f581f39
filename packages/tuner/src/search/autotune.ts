import { type Backend, type Profile, type Tuning, VrdxError } from '@vrdx/core';
import {
  checkOptionNames,
  KERNEL_HASH,
  maxPlanCount,
  PROFILE_VERSION,
  type Search,
} from '@vrdx/core/internal';
import { budgetOf } from '../measure/budget.js';
import type { Session } from './contest.js';
import { type Candidate, type Lab, openLab } from './lab.js';
import { type Depth, FULL, likelyMoves, QUICK } from './nominate.js';
import { knownTunings, spaceOf, type Tuned, tuneWorkload } from './tune-workload.js';
import {
  bucketOf,
  describeWorkload,
  LAST_COUNT,
  type Workload,
  type WorkloadChoice,
  workloadSeries,
} from './workloads.js';

export interface AutotuneProgress {
  /** From 0 to 1. */
  readonly fraction: number;
  /** The workload under way, in words. */
  readonly detail: string;
  /** Of the workloads finished so far. */
  readonly searches: readonly Search[];
}

export interface AutotuneOptions extends WorkloadChoice {
  /** Tries only the shapes near the best so far. */
  readonly quick?: boolean;
  /** Shared among the workloads; a step under way is finished. Default 240, or 20 when `quick`. */
  readonly budgetSeconds?: number;
  /** Profiles of like devices, or of this one on another backend. Their tunings compete with the search's own. */
  readonly hints?: readonly Profile[];
  /** An `AbortSignal`. The promise rejects with its reason. */
  readonly signal?: { throwIfAborted(): void };
  readonly onProgress?: (progress: AutotuneProgress) => void;
}

export interface DroppedCandidate extends Workload {
  readonly tuning: Tuning;
  readonly reason: string;
}

export interface AutotuneResult {
  readonly profile: Profile;
  /** One for each of the profile's workloads: the data of a heat map. */
  readonly searches: readonly Search[];
  /** Candidates that failed to compile or sorted wrongly. */
  readonly dropped: readonly DroppedCandidate[];
  /** Workloads that the time budget did not reach, and those in which it left candidates untried. */
  readonly outOfTime: { readonly unreached: readonly Workload[]; readonly hurried: readonly Workload[] };
  /** Sentences for the user: a drifting clock, wall-clock timing, workloads left out. */
  readonly warnings: readonly string[];
}

const MAX_DRIFT = 0.1;
/** Many longer sorts in one submit would freeze a display. */
const MAX_SORT_MS = 60;

/** Large workloads are dear to generate and verify. The first of each algorithm compiles most. */
function cost({ keyBits, values, count }: Workload): number {
  const compiles = [2 ** 16, 2 ** 20].includes(bucketOf(count).size) ? 1.5 : 0;
  return 1 + compiles + (count * (keyBits / 8 + (values ? 4 : 0))) / 2 ** 26;
}

const totalCost = (workloads: readonly Workload[]): number => workloads.reduce((sum, w) => sum + cost(w), 0);

/** The workload at a count that the device holds and sorts quickly enough, if its bucket has one. */
function fit(
  lab: Lab,
  workload: Workload,
  previous: Tuned | undefined,
  chosen: boolean,
): Workload | undefined {
  const space = spaceOf(lab, workload);
  const most = maxPlanCount(space.request, space.default, lab.info.limits);
  if (chosen && workload.count > most) {
    throw new VrdxError(
      'COUNT_TOO_LARGE',
      `The device cannot sort ${describeWorkload(workload)}: at most ${most} fit. Choose smaller sizes.`,
    );
  }
  const count = Math.min(workload.count, 2 ** Math.floor(Math.log2(most)));
  if (chosen || count < bucketOf(workload.count).minCount) return chosen ? workload : undefined;
  // The first bucket's time is mostly latency, and predicts nothing.
  const basis = previous?.entry.minCount ? previous.entry.evidence : undefined;
  return basis && (basis.ms * count) / basis.count > MAX_SORT_MS ? undefined : { ...workload, count };
}

/** What the workloads will probably try. It passes over those that are done by the time it gets there. */
function* forecast(
  lab: Lab,
  depth: Depth,
  hints: readonly Profile[],
  pending: ReadonlySet<Workload>,
): Generator<Candidate> {
  for (const workload of pending) {
    const space = spaceOf(lab, workload);
    if (!space.signature(space.default)) continue;
    const floats = { ...space.request, keyType: `f${workload.keyBits}` } as const;
    const known = [space.default, ...knownTunings(lab, space, hints)];
    const moves = [
      ...[space.request, floats].flatMap((request) => known.map((tuning): Candidate => [request, tuning])),
      ...likelyMoves(space, depth).map((tuning): Candidate => [space.request, tuning]),
    ];
    for (const move of moves) if (pending.has(workload)) yield move;
  }
}

function warningsOf(tuned: readonly Tuned[], { unreached, hurried }: AutotuneResult['outOfTime']): string[] {
  const warnings: string[] = [];
  const [worst] = tuned.toSorted((a, b) => b.drift - a.drift);
  if (worst.drift > MAX_DRIFT) {
    warnings.push(
      `The control's time drifted by up to ${Math.round(worst.drift * 100)}% (${describeWorkload(worst.search)}): the device changed its clock, or other work shared it. For the best choices, close other programs, use mains power or lock the clock, and tune again.`,
    );
  }
  if (tuned.some(({ entry }) => entry.evidence.timer === 'wall-clock')) {
    warnings.push('The device has no timestamps, or too coarse ones, so times were taken by the wall clock.');
  }
  if (hurried.length) {
    warnings.push(
      `The time budget left candidates untried in ${hurried.length} of ${tuned.length} workloads; a larger one may find faster tunings.`,
    );
  }
  if (unreached.length) {
    warnings.push(
      `The time budget ran out before ${unreached.map(describeWorkload).join(', ')}; raise it to tune them.`,
    );
  }
  return warnings;
}

export async function autotuneIn(lab: Lab, options: AutotuneOptions): Promise<AutotuneResult> {
  const { quick, hints = [], signal, onProgress } = options;
  const budgetSeconds = budgetOf(options);
  if (!Array.isArray(hints)) throw new VrdxError('INVALID_OPTION', 'hints must be a list of profiles.');
  const depth = quick ? QUICK : FULL;
  const allSeries = workloadSeries(options, lab.info, depth.largest);
  const all = allSeries.flat();
  const chosen = options.sizes !== undefined;
  // Sizes that cannot fit are refused before any time is spent.
  if (chosen) for (const workload of all) fit(lab, workload, undefined, chosen);

  const end = lab.now() + 1000 * budgetSeconds;
  const pending = new Set(all);
  const tuned: Tuned[] = [];
  const dropped: DroppedCandidate[] = [];
  const late: Workload[] = [];
  // Steps under way are finished. What earlier workloads overran by is kept back, so that all get a turn.
  let overrun = 0;
  const searches = (): Search[] => tuned.map(({ search }) => search);

  const tune = async (planned: Workload, workload: Workload, previous?: Tuned): Promise<Tuned> => {
    const left = totalCost([...pending]);
    const start = lab.now();
    const allowed = Math.max(1, ((end - start) * cost(planned)) / left - overrun / (tuned.length || 1));
    const session: Session = {
      lab,
      hints,
      checkpoint() {
        const spent = cost(planned) * Math.min(1, (lab.now() - start) / allowed);
        const fraction = Math.min(1, Math.max(0, 1 - (left - spent) / totalCost(all)));
        onProgress?.({ fraction, detail: describeWorkload(workload), searches: searches() });
        signal?.throwIfAborted();
      },
      drop: (tuning, reason) => dropped.push({ ...workload, tuning, reason }),
    };
    const result = await tuneWorkload(session, workload, depth, previous?.outgrown ?? [], start + allowed);
    overrun += Math.max(0, lab.now() - start - allowed);
    return result;
  };

  const tuneSeries = async (series: readonly Workload[]): Promise<void> => {
    let previous: Tuned | undefined;
    for (const planned of series) {
      if (tuned.length && lab.now() > end) {
        late.push(planned);
        continue;
      }
      const workload = fit(lab, planned, previous, chosen);
      if (!workload) break;
      try {
        previous = await tune(planned, workload, previous);
      } catch (error) {
        if (previous && !chosen && error instanceof VrdxError && error.code === 'OUT_OF_MEMORY') break;
        throw error;
      }
      tuned.push(previous);
      pending.delete(planned);
    }
    for (const planned of series) pending.delete(planned);
    // Where the device itself ended the series, the largest count that it managed speaks for all above.
    const ended = !chosen && !series.some((planned) => late.includes(planned));
    if (previous && ended && bucketOf(previous.search.count).maxCount < LAST_COUNT) {
      tuned[tuned.length - 1] = { ...previous, entry: { ...previous.entry, maxCount: LAST_COUNT } };
    }
  };

  lab.expect(forecast(lab, depth, hints, pending));
  try {
    for (const series of allSeries) await tuneSeries(series);
  } finally {
    lab.expect([]);
  }

  onProgress?.({ fraction: 1, detail: '', searches: searches() });
  const workloads = tuned.map(({ entry }) => entry);
  const hurried = tuned.flatMap(({ cutShort, search: { samples, ...workload } }) =>
    cutShort ? workload : [],
  );
  const outOfTime = { unreached: late, hurried };
  return {
    profile: { version: PROFILE_VERSION, kernels: KERNEL_HASH, device: { ...lab.info.identity }, workloads },
    searches: searches(),
    dropped,
    outOfTime,
    warnings: warningsOf(tuned, outOfTime),
  };
}

/** Searches the tuning for the device of `backendOf(device)`. It stores nothing. */
export async function autotune(backend: Backend, options: AutotuneOptions = {}): Promise<AutotuneResult> {
  checkOptionNames(options, [
    'quick',
    'budgetSeconds',
    'sizes',
    'keyBits',
    'values',
    'hints',
    'signal',
    'onProgress',
  ]);
  options.signal?.throwIfAborted();
  if (!backend?.info?.limits) {
    throw new VrdxError(
      'INVALID_ARGUMENT',
      "autotune takes backendOf(device), from the backend's /backend entry.",
    );
  }
  return autotuneIn(await openLab(backend), options);
}
