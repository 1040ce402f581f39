import type { DeviceIdentity } from '../device.js';
import { VrdxError } from '../errors.js';

export const PROFILE_VERSION = 1;

/** A tuning, and the sorts that it is for. */
export interface WorkloadTuning {
  readonly keyBits: 32 | 64;
  /** Carried values or generated indices. */
  readonly values: boolean;
  /** The size bucket, both ends included. */
  readonly minCount: number;
  readonly maxCount: number;
  /** Parameters that this release lacks are ignored, and missing ones take their default. */
  readonly tuning: Readonly<Record<string, number | string | boolean>>;
}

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

export interface Profile {
  readonly version: typeof PROFILE_VERSION;
  /** A hash of the kernels that it was measured with. */
  readonly kernels: string;
  readonly device: DeviceIdentity;
  /** A sort takes the first that covers it and that the device can run. */
  readonly workloads: readonly ProfileWorkload[];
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
  readonly workloads: readonly WorkloadTuning[];
}

/** Checks only what sorting reads. The whole schema is in `@vrdx/profiles`, which keeps it out of bundles. */
export function workloadsOf(profile: unknown): readonly WorkloadTuning[] {
  const { version, workloads } = Object(profile) as Partial<Profile>;
  if (typeof version === 'number' && version > PROFILE_VERSION) {
    throw new VrdxError(
      'INVALID_PROFILE',
      `The profile has format ${version}, and this vrdx reads format ${PROFILE_VERSION}; update vrdx.`,
    );
  }
  const whole = (workload?: WorkloadTuning) => workload?.keyBits && workload.maxCount && workload.tuning;
  if (version === PROFILE_VERSION && Array.isArray(workloads) && workloads.every(whole)) return workloads;
  throw new VrdxError(
    'INVALID_PROFILE',
    'The profile lacks a version or whole workloads; pass the parsed JSON that `vrdx profile export` writes.',
  );
}
