// The JSON that `compare` writes.
import type { DeviceInfo } from '@vrdx/core';
import type { WorkloadSpec } from '@vrdx/tuner/measure';
import type { DeviceName } from './devices.js';
import type { Result } from './result.js';
import type { Section } from './sections.js';

export interface MeasuredDevice extends DeviceInfo {
  /** Bytes read plus bytes written per second. */
  readonly copyBandwidth: number;
}

export interface Entry {
  readonly section: Section;
  readonly workload: WorkloadSpec;
  readonly results: readonly Result[];
  readonly seconds: number;
}

export interface Report {
  readonly date: string;
  readonly node: string;
  readonly cpu: string;
  readonly devices: Partial<Record<DeviceName, MeasuredDevice>>;
  readonly entries: Entry[];
}

/** A subject's result, or the failure that took all of its device's. */
export function resultOf(
  entry: Entry | undefined,
  device: Result['device'],
  subject: string,
): Result | undefined {
  const all = entry?.results ?? [];
  return (
    all.find((result) => result.device === device && result.subject === subject) ??
    all.find((result) => result.subject === 'all' && [device, 'process'].includes(result.device))
  );
}

export function entriesOf(report: Report, ...sections: Section[]): Entry[] {
  return report.entries.filter(({ section }) => sections.includes(section));
}
