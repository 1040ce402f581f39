import type { DeviceBuffer, QuerySet, RunnerBackend, TimestampWrites } from './backend.js';
import type { Limits } from './device.js';
import type { Facts } from './plan/expression.js';
import type { Shaders } from './plan/kernel.js';
import type { Plan } from './plan/plan.js';
import type { Entry } from './profile/format.js';
import type { Parameters } from './tuning.js';

export interface TuningOptions<Tuning> {
  /** A parsed profile file, in place of the matched one. */
  readonly profile?: unknown;
  /** Any parameters, over the profile's. */
  readonly tuning?: Partial<Tuning>;
}

/** What every `create…` function takes. */
export interface CreateOptions<Tuning> extends TuningOptions<Tuning> {
  /** The most items in one call. It sizes the scratch, and picks the profile's size bucket. */
  readonly maxCount: number;
  /** Who allocates the scratch buffer. Default `own`. */
  readonly scratch?: 'own' | 'caller';
}

/** With a `size`, nothing outside that many bytes from the offset is touched. */
export type BufferAt<Buffer> =
  Buffer | { readonly buffer: Buffer; readonly offset?: number; readonly size?: number };

/** What every `encode` takes. */
export interface CallOptions<Buffer = DeviceBuffer, Queries = QuerySet> {
  /** A number, or the place of a u32 on the GPU, which is clamped to `maxCount`. */
  readonly count: number | BufferAt<Buffer>;
  readonly scratch?: BufferAt<Buffer>;
  readonly timestampWrites?: TimestampWrites<Queries>;
  /** Receives a start and an end for each of `stages`. */
  readonly stageTimestamps?: { readonly querySet: Queries; readonly firstIndex?: number };
}

export type TuningSource = 'caller' | 'profile' | 'stored' | 'published' | 'architecture' | 'default';

/** What every `create…` function gives. */
export interface Runner<Tuning, Encoder, Call> {
  readonly storageRequirements: { readonly size: number; readonly usage: number; readonly alignment: number };
  readonly tuning: Tuning;
  readonly tuningSource: TuningSource;
  readonly stages: readonly string[];
  /** Records the work. It never submits and never waits. */
  encode(encoder: Encoder, options: Call): void;
  /** Settles when `encode` records the final kernels: at once, unless a sorter has `quickStart`. */
  fullSpeed(): Promise<void>;
  destroy(): void;
}

/** What an operation's options ask for, with every default filled in and every value checked. */
export interface Request {
  readonly maxCount: number;
}

export type Arrays = Readonly<Record<string, Uint32Array>>;

/** A known input and its result, for the self-check. */
export interface Trial {
  /** Planned for a small count, with thresholds that send it down one path. */
  readonly plan: Plan;
  readonly count: number;
  /** What each argument of the call holds before it, the outputs too. */
  readonly arrays: Arrays;
  /** Any variables that do not follow from the arrays. */
  readonly facts?: Facts;
  /** How some of the arrays start after it. */
  expected(): Arrays;
}

/** All that the runner, the profiles and the self-check need to know of an operation. */
export interface Operation<Wanted extends Request, Tuning extends object> {
  /** For messages: `sorter`. */
  readonly noun: string;
  /** Of its kernels' code, so that a profile can say what it was measured with. */
  readonly hash: string;
  readonly parameters: Parameters<Tuning>;
  /** The caller's parameters, `own`, will be laid over the result. */
  defaultTuning(request: Wanted, limits: Limits, own: Partial<Tuning>): Tuning;
  /** Why the device cannot run this tuning, if it cannot. */
  tuningProblem(tuning: Tuning, limits: Limits): string | undefined;
  /** The tuning as the planner changes it for this request. */
  inForce?(request: Wanted, tuning: Tuning, limits: Limits): Tuning;
  /** Whether a profile's entry is for this kind of request. Its sizes are compared elsewhere. */
  covers(entry: Entry, request: Wanted): boolean;
  /** The tuning must suit the limits, and `maxCount` be at least 1. */
  plan(request: Wanted, tuning: Tuning, limits: Limits): Plan;
  /** Together they run every kernel of that plan. */
  trials(request: Wanted, tuning: Tuning, limits: Limits): Iterable<Trial>;
  /** Says why, where a driver's subgroups are not even to be tried. */
  subgroupFault?(backend: RunnerBackend): Promise<string | undefined>;
  /**
   * Checks what else a call must meet, and gives the arguments that it passes as numbers. In `call`, `count` is
   * present only where it is on the GPU.
   */
  numbersOf?(request: Wanted, call: Readonly<Record<string, unknown>>, count: number): Facts;
  /** For each argument that only some requests take, the option that asks for it. */
  readonly remedies?: Readonly<Record<string, string>>;
}

/** An operation whose tunings are in a profile's `operations`. */
export interface NamedOperation<Wanted extends Request, Tuning extends object>
  extends Operation<Wanted, Tuning> {
  readonly name: string;
  variantOf(request: Wanted): string;
}

/** By default it has the name of its shaders' folder. */
export function named<Wanted extends Request>(
  { folder, hash }: Shaders,
  variantOf: (request: Wanted) => string,
  name: string = folder,
) {
  const covers = ({ operation, variant }: Entry, request: Wanted) =>
    operation === name && variant === variantOf(request);
  return { name, hash, variantOf, covers };
}
