import type { DeviceIdentity, Profile } from '@vrdx/core';
import type { ProfileOperation, ProfileWorkload } from '@vrdx/core/internal';
import { describeWorkload } from '@vrdx/tuner';
import { describeCount } from '@vrdx/tuner/measure';
import { printable } from '../output.js';
import { formatTable } from '../table.js';

export function profileDevice({ vendor, architecture, device }: DeviceIdentity): string {
  return printable(device || `${vendor} ${architecture}`.trim() || 'unnamed device');
}

type Entry = ProfileWorkload | ProfileOperation;

export const measuredIn = ({ workloads, operations = [] }: Profile): Entry[] => [...workloads, ...operations];

function label(entry: Entry): string {
  const { count } = entry.evidence;
  if ('keyBits' in entry) return describeWorkload({ ...entry, count });
  return printable(`${describeCount(count)} ${entry.operation} (${entry.variant})`);
}

/** The default's time, the tuned time and the gain of each workload. */
export function formatGains(workloads: readonly Entry[]): string {
  const rows = workloads.map((workload) => {
    const { ms, defaultMs, spread } = workload.evidence;
    const {
      workgroupSize = '?',
      division = '?',
      partitionDivision = division,
      ranking = '',
    } = workload.tuning;
    return [
      label(workload),
      defaultMs.toPrecision(4),
      ms.toPrecision(4),
      ms && ms !== defaultMs ? `${(100 * (defaultMs / ms - 1)).toFixed(1)}%` : 'none',
      `${(100 * spread).toFixed(1)}%`,
      'operation' in workload && !('workgroupSize' in workload.tuning)
        ? '-'
        : printable(`${workgroupSize} x ${partitionDivision} ${ranking}`.trim()),
    ];
  });
  const head = ['workload', 'default ms', 'tuned ms', 'gain', 'spread', 'tile'];
  return formatTable(head, rows, ['left', 'right', 'right', 'right', 'right', 'left']);
}

/** Every parameter of each workload, and the counts that it is for. */
export function formatTunings(workloads: readonly Entry[]): string {
  const lines = workloads.map((workload) => {
    const parameters = Object.entries(workload.tuning).map(([name, value]) => `${name}=${value}`);
    return `${label(workload)}, for counts ${workload.minCount} to ${workload.maxCount}\n  ${printable(parameters.join(' '))}`;
  });
  return lines.join('\n');
}
