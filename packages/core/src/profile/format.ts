import type { DeviceIdentity } from '../device.js';
import { VrdxError } from '../errors.js';

export const PROFILE_VERSION = 1;

interface SizedTuning {
  /** The size bucket, both ends included. */
  readonly minCount: number;
  readonly maxCount: number;
  /** Parameters that this release lacks are ignored, and missing ones take their default. */
  readonly tuning: Readonly<Record<string, number | string | boolean>>;
}

/** A tuning, and the sorts that it is for. */
export interface WorkloadTuning extends SizedTuning {
  readonly keyBits: 32 | 64;
  /** Carried values or generated indices. */
  readonly values: boolean;
}

/** A tuning of another operation, and the requests that it is for. */
export interface OperationTuning extends SizedTuning {
  readonly operation: string;
  /** Requests that want tunings of their own have different variants. */
  readonly variant: string;
}

/** Either kind. */
export type Entry = SizedTuning & Partial<WorkloadTuning & OperationTuning>;

/** Median times for `count` uniform keys, from one interleaved measurement. */
export interface Evidence {
  readonly count: number;
  readonly ms: number;
  readonly defaultMs: number;
  /** The noise of that measurement, as a share of the time. */
  readonly spread: number;
  readonly timer: 'timestamps' | 'wall-clock';
}

export interface ProfileWorkload extends WorkloadTuning {
  readonly evidence: Evidence;
}

export interface ProfileOperation extends OperationTuning {
  /** A hash of that operation's kernels, as they were measured. */
  readonly kernels: string;
  readonly evidence: Evidence;
}

export interface Profile {
  readonly version: typeof PROFILE_VERSION;
  /** A hash of the sort's kernels, as they were measured. */
  readonly kernels: string;
  readonly device: DeviceIdentity;
  /** A sort takes the first that covers it and that the device can run. */
  readonly workloads: readonly ProfileWorkload[];
  /** The same for the other operations. */
  readonly operations?: readonly ProfileOperation[];
}

/** One measured shape of the count and scatter kernels. */
export interface TileSample {
  readonly ranking: string;
  readonly workgroupSize: number;
  readonly partitionDivision: number;
  readonly ms: number;
}

/** What the tuner saw of one workload's tuning space: the data of a heat map. Not part of a profile. */
export interface Search {
  readonly keyBits: 32 | 64;
  readonly values: boolean;
  readonly count: number;
  /** Times of the plain sort on uniform keys. A shape that was not tried is absent. */
  readonly samples: readonly TileSample[];
}

/** The tunings of a profile that suits a device, and where it was found. */
export interface MatchedProfile {
  readonly source: 'profile' | 'stored' | 'published' | 'architecture';
  readonly workloads: readonly Entry[];
}

/** The entries of all operations, barely checked. The whole schema is in `@vrdx/profiles`, and so out of bundles. */
export function workloadsOf(profile: unknown): readonly Entry[] {
  const { version, workloads, operations = [] } = Object(profile) as Partial<Profile>;
  if (typeof version === 'number' && version > PROFILE_VERSION) {
    throw new VrdxError(
      'INVALID_PROFILE',
      `The profile has format ${version}, and this vrdx reads format ${PROFILE_VERSION}; update vrdx.`,
    );
  }
  const whole = (entry?: Entry) => (entry?.keyBits || entry?.operation) && entry.maxCount && entry.tuning;
  const entries = Array.isArray(workloads) && workloads.concat(operations);
  if (version === PROFILE_VERSION && entries && entries.every(whole)) return entries;
  throw new VrdxError(
    'INVALID_PROFILE',
    'The profile lacks a version or whole workloads; pass the parsed JSON that `vrdx profile export` writes.',
  );
}
