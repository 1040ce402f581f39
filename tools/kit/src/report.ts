// The JSON that `compare` writes.
import { isDeepStrictEqual } from 'node:util';
import type { DeviceInfo } from '@vrdx/core';
import type { OperationSpec, RowSpec, WorkloadSpec } from '@vrdx/tuner/measure';
import type { DeviceName } from './devices.js';
import type { Result } from './result.js';
import type { RowSection } from './row-workloads.js';
import type { AnySpec, Section, SortSection } from './sections.js';

export interface MeasuredDevice extends DeviceInfo {
  /** Bytes read plus bytes written per second. */
  readonly copyBandwidth: number;
}

export interface Entry<Spec = WorkloadSpec> {
  readonly section: Section;
  readonly workload: Spec;
  readonly results: readonly Result[];
  readonly seconds: number;
}

export type AnyEntry = Entry<AnySpec>;

export interface Report {
  readonly date: string;
  /** Present where several reports were merged. */
  readonly runs?: number;
  readonly node: string;
  readonly cpu: string;
  readonly devices: Partial<Record<DeviceName, MeasuredDevice>>;
  readonly entries: AnyEntry[];
}

/** A subject's result, or the failure that took all of its device's. */
export function resultOf(
  entry: AnyEntry | undefined,
  device: Result['device'],
  subject: string,
): Result | undefined {
  const all = entry?.results ?? [];
  return (
    all.find((result) => result.device === device && result.subject === subject) ??
    all.find((result) => result.subject === 'all' && [device, 'process'].includes(result.device))
  );
}

export function entriesOf(report: Report, ...sections: SortSection[]): Entry[] {
  return report.entries.filter((entry): entry is Entry => sections.some((name) => name === entry.section));
}

export function operationsOf(report: Report): Entry<OperationSpec>[] {
  return report.entries.filter((entry): entry is Entry<OperationSpec> => entry.section === 'operations');
}

export function rowsOf(report: Report, ...sections: RowSection[]): Entry<RowSpec>[] {
  return report.entries.filter((entry): entry is Entry<RowSpec> =>
    sections.some((name) => name === entry.section),
  );
}

/** A section can time one workload twice, on different devices. */
function keyed({ entries }: Report): [string, AnyEntry][] {
  const names = entries.map(({ section, workload }) => JSON.stringify([section, workload]));
  return names.map((name, i) => [
    name + names.slice(0, i).filter((each) => each === name).length,
    entries[i],
  ]);
}

/** A later run's workloads replace the same ones of an earlier run, so that a section can be repeated alone. */
export function mergeReports(earlier: Report, later: Report): Report {
  for (const [name, { identity }] of Object.entries(later.devices)) {
    const before = earlier.devices[name as DeviceName]?.identity ?? identity;
    if (!isDeepStrictEqual(before, identity)) {
      const [a, b] = [before, identity].map(({ device, driver }) => `${device} (${driver})`);
      throw new Error(`One run is of ${a} and another of ${b}; give runs of one device.`);
    }
  }
  const entries = new Map([...keyed(earlier), ...keyed(later)]);
  const devices = { ...earlier.devices, ...later.devices };
  return { ...later, runs: (earlier.runs ?? 1) + 1, devices, entries: [...entries.values()] };
}
