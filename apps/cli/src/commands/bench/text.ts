import { describeCount, describeKind } from '@vrdx/tuner/measure';
import { describeDevice } from '../../device.js';
import { formatTable } from '../../table.js';
import type { BenchReport, BenchResult } from './measure.js';

/** The sorts that a result may hold a time of. */
export const SORTS = {
  default: 'default',
  tuned: 'tuned',
  withTransfers: 'with transfers',
  cpu: '@vrdx/cpu',
  typedArray: 'TypedArray.sort',
} as const;

const compact = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3, minimumSignificantDigits: 3 });

export const formatMs = (ms: number): string => compact.format(ms);
export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export function describeWorkload(result: BenchResult): string {
  return `${describeCount(result.count)} ${describeKind(result)}`;
}

/** The head and the rows. A column with nothing in it is left out. */
export function resultRows(results: readonly BenchResult[]): string[][] {
  const time = (sort: keyof typeof SORTS) => (result: BenchResult) =>
    result[sort] && formatMs(result[sort].ms);
  const chosen = (result: BenchResult) => result.tuned ?? result.default;
  const optional = (value: number | undefined, format: (value: number) => string) =>
    value === undefined ? undefined : format(value);
  const columns: [string, (result: BenchResult) => string | undefined][] = [
    ['workload', describeWorkload],
    [SORTS.default, time('default')],
    [SORTS.tuned, time('tuned')],
    ['path', (result) => chosen(result)?.path],
    ['spread', (result) => optional(chosen(result)?.spread, percent)],
    ['M keys/s', ({ keysPerSecond }) => optional(keysPerSecond, (rate) => compact.format(rate / 1e6))],
    ['of copy', ({ copyShare }) => optional(copyShare, percent)],
    [SORTS.withTransfers, time('withTransfers')],
    [SORTS.cpu, time('cpu')],
    [SORTS.typedArray, time('typedArray')],
  ];
  const shown = columns.filter(([, cell]) => results.some(cell));
  return [
    shown.map(([head]) => head),
    ...results.map((result) => shown.map(([, cell]) => cell(result) ?? '-')),
  ];
}

export function headline({ device }: BenchReport): string {
  return device ? describeDevice(device) : 'CPU sorts';
}

/** How to read the table. */
export function notesOn({ copyBandwidth, results }: BenchReport): string[] {
  const notes = ['Times are medians in milliseconds, and every output was verified.'];
  if (!copyBandwidth) return notes;
  const sources = [...new Set(results.flatMap(({ tuned }) => tuned?.source ?? []))];
  notes.push(
    `"of copy" is the rate of the sort as a share of that of a copy on the device (${compact.format(copyBandwidth / 1e9)} GB/s, read plus written).`,
    sources.length
      ? `"tuned" uses the ${sources.join(' and the ')} profile, as do the columns after it.`
      : 'No profile covers these workloads; `vrdx autotune` makes one.',
  );
  if (results.some((result) => result.default?.timer === 'wall-clock')) {
    notes.push('The device has no fine timestamps, so its sorts were timed by the wall clock.');
  }
  return notes;
}

function formatStages(result: BenchResult): string[] {
  const stages = result.stages ?? [];
  const total = stages.reduce((sum, { ms }) => sum + ms, 0);
  const rows = stages.map(({ stage, ms }) => [`  ${stage}`, formatMs(ms), percent(ms / total)]);
  return rows.length
    ? [formatTable([describeWorkload(result), 'ms', 'share'], rows, ['left', 'right', 'right'])]
    : [];
}

export function formatReport(report: BenchReport, stages: boolean): string {
  const [head, ...rows] = resultRows(report.results);
  const table = formatTable(
    head,
    rows,
    head.map((_, i) => (i ? 'right' : 'left')),
  );
  const details = stages ? report.results.flatMap(formatStages) : [];
  return [headline(report), table, notesOn(report).join('\n'), ...details].join('\n\n');
}
