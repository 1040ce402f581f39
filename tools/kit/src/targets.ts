// The speed and memory that vrdx aims for on an H100 or H200, and what a report says of them.
import { isDeepStrictEqual } from 'node:util';
import { ADVERSARIAL, itemBytes, type OperationSpec, type WorkloadSpec } from '@vrdx/tuner/measure';
import { markdownTable } from './markdown.js';
import { rendererTargets } from './renderer/targets.js';
import { type AnyEntry, type Entry, entriesOf, operationsOf, type Report, resultOf } from './report.js';
import type { Result } from './result.js';
import { rowTargets } from './row-targets.js';
import {
  CUB_WORKLOADS,
  describeWorkload,
  LARGE_WORKLOADS,
  OPERATION_WORKLOADS,
  SKEWED_WORKLOADS,
  type SortSection,
  workload,
} from './sections.js';

export interface Target {
  readonly name: string;
  /** NaN if a sort failed, and undefined if none ran. */
  readonly value: number | undefined;
  readonly limit: number;
  readonly atLeast?: boolean;
}

type Subject = readonly [device: Result['device'], subject: string];

const BACKENDS = { vulkan: 'Vulkan', webgpu: 'WebGPU' } as const;
const backends = Object.entries(BACKENDS) as [keyof typeof BACKENDS, string][];
const CUB: Subject = ['cuda', 'cub'];
/** In the order of the release's shares. */
const COLUMNS = backends.flatMap(([device]) =>
  ['shipped', 'default'].map((tuning) => [device, tuning] as const),
);
const RELEASE_TOLERANCE = 1.03;
const KEYS = workload(25, 'uniform', 'u32', 'keys');
const PAIRS = workload(25, 'uniform', 'u32', 'pairs');

function find(report: Report, section: SortSection, spec: WorkloadSpec): Entry | undefined {
  return entriesOf(report, section).find((entry) => isDeepStrictEqual(entry.workload, spec));
}

function quotient(a: Result | undefined, b: Result | undefined): number | undefined {
  return a && b && (a.ms ?? Number.NaN) / (b.ms ?? Number.NaN);
}

export function timeRatio(entry: AnyEntry | undefined, a: Subject, b: Subject): number | undefined {
  return quotient(resultOf(entry, ...a), resultOf(entry, ...b));
}

export function scratchRatio(entry: Entry, subject: Subject): number {
  const bytes = entry.workload.count * itemBytes(entry.workload);
  return (resultOf(entry, ...subject)?.scratchBytes ?? Number.NaN) / bytes;
}

/** The entry with the highest value, as one target. A failure is the worst of all. */
function worst(
  name: string,
  limit: number,
  entries: Entry[],
  rate: (entry: Entry) => number | undefined,
): Target {
  const values = entries.map((entry) => rate(entry) ?? Number.NaN);
  const value = Math.max(...values);
  const entry = entries[values.findIndex((candidate) => Object.is(candidate, value))];
  return {
    name: `${name}, at worst (${entry && describeWorkload(entry.workload)})`,
    value: entry && value,
    limit,
  };
}

function onSkewedKeys(report: Report): Target[] {
  const entries = entriesOf(report, 'skewed');
  const each = (name: string, limit: number, a: Subject, b: Subject): Target[] =>
    entries.map((entry) => ({
      name: `${name}: ${describeWorkload(entry.workload)}`,
      value: timeRatio(entry, a, b),
      limit,
    }));
  return [
    ...SKEWED_WORKLOADS.map(([spec, limit]) => ({
      name: `Vulkan, default ÷ CUB: ${describeWorkload(spec)}`,
      value: timeRatio(find(report, 'skewed', spec), ['vulkan', 'default'], CUB),
      limit,
    })),
    ...each('WebGPU ÷ Vulkan', 1.15, ['webgpu', 'default'], ['vulkan', 'default']),
    ...each(
      'Default limits, default ÷ skipping',
      1,
      ['webgpu-defaults', 'default'],
      ['webgpu-defaults', 'skipping'],
    ),
  ];
}

function againstRelease(report: Report): Target[] {
  const rows = (section: SortSection, workloads: typeof CUB_WORKLOADS): Target[] =>
    workloads.flatMap(([spec, shares]) =>
      shares.map((share, i) => ({
        name: `${BACKENDS[COLUMNS[i][0]]}, ${COLUMNS[i][1]} ÷ CUB: ${describeWorkload(spec)}`,
        value: timeRatio(find(report, section, spec), COLUMNS[i], CUB),
        limit: Number((RELEASE_TOLERANCE * share).toFixed(3)),
      })),
    );
  return [...rows('cub', CUB_WORKLOADS), ...rows('large', LARGE_WORKLOADS)];
}

export function fastestCopy({ results }: AnyEntry): Subject {
  const copies = results.filter(({ subject, ms }) => subject === 'copy' && ms);
  const [fastest] = copies.sort((a, b) => Number(a.ms) - Number(b.ms));
  return [fastest?.device ?? 'cuda', 'copy'];
}

export function baselineOf(entry: Entry<OperationSpec>): Subject {
  return ['scan', 'compaction'].includes(entry.workload.operation) ? CUB : fastestCopy(entry);
}

function ofOperations(report: Report): Target[] {
  return OPERATION_WORKLOADS.flatMap(([spec, limits]) => {
    const entry = operationsOf(report).find(({ workload }) => isDeepStrictEqual(workload, spec));
    if (!entry) return [];
    const baseline = baselineOf(entry);
    return backends.map(([device, name], i) => ({
      name: `${name} ÷ ${baseline === CUB ? 'CUB' : 'a copy'}: ${describeWorkload(spec)}`,
      value: timeRatio(entry, [device, 'default'], baseline),
      limit: limits[i],
    }));
  });
}

function againstPlayCanvas(report: Report): Target[] {
  return entriesOf(report, 'playcanvas').map((entry) => {
    const portable = entry.results.some(({ device }) => device === 'webgpu-defaults');
    const [device, peer] = portable
      ? (['webgpu-defaults', 'portable'] as const)
      : (['webgpu', 'onesweep'] as const);
    return {
      name: `WebGPU, default ÷ PlayCanvas ${peer}: ${describeWorkload(entry.workload)}`,
      value: timeRatio(entry, [device, 'default'], [device, `playcanvas-${peer}`]),
      limit: 1,
    };
  });
}

function ofBackend(report: Report, device: keyof typeof BACKENDS, name: string): Target[] {
  const shipped: Subject = [device, 'shipped'];
  const distributions = (adversarial: boolean): Entry[] =>
    entriesOf(report, 'distributions').filter(
      (entry) => ADVERSARIAL.includes(entry.workload.distribution) === adversarial,
    );
  const slowdowns = ['plain', 'skipping'].flatMap((base) => {
    const slowdown = (entry: Entry) => timeRatio(entry, shipped, [device, base]);
    return [
      worst(`${name}, shipped ÷ ${base}`, 1.2, distributions(false), slowdown),
      worst(
        `${name}, shipped ÷ ${base} on adversarial keys`,
        base === 'plain' ? 1.5 : 2,
        distributions(true),
        slowdown,
      ),
    ];
  });
  const from20 = (...sections: SortSection[]): Entry[] =>
    entriesOf(report, ...sections).filter((entry) => entry.workload.count >= 2 ** 20);
  const growth = [KEYS, PAIRS].map((spec): Target => {
    const large = { ...spec, count: 8 * spec.count };
    const [before, after] = [find(report, 'cub', spec), find(report, 'large', large)];
    const ratio = quotient(resultOf(after, ...shipped), resultOf(before, ...shipped));
    return {
      name: `${name}, time per key ÷ that at 2^25: ${describeWorkload(large)}`,
      value: ratio && ratio / 8,
      limit: 1.1,
    };
  });
  return [
    ...slowdowns,
    ...growth,
    worst(`${name}, default, scratch ÷ data`, 1.15, from20('skewed', 'cub'), (entry) =>
      scratchRatio(entry, [device, 'default']),
    ),
    worst(`${name}, shipped, scratch ÷ data`, 1.15, from20('cub'), (entry) => scratchRatio(entry, shipped)),
    {
      name: `TypedArray.sort ÷ ${name} with transfers: ${describeWorkload(KEYS)}`,
      value: timeRatio(find(report, 'host', KEYS), ['cpu', 'TypedArray.sort'], shipped),
      limit: device === 'vulkan' ? 100 : 50,
      atLeast: true,
    },
  ];
}

/** A Markdown table of the targets whose workloads the report holds. */
export function formatTargets(report: Report): string {
  const targets: Target[] = [
    ...onSkewedKeys(report),
    ...againstRelease(report),
    ...ofOperations(report),
    ...rowTargets(report),
    ...againstPlayCanvas(report),
    ...rendererTargets(report),
    ...backends.flatMap(([device, name]) => ofBackend(report, device, name)),
  ];
  const rows = targets.flatMap(({ name, value, limit, atLeast }) => {
    if (value === undefined) return [];
    const met = atLeast ? value >= limit : value <= limit;
    const measured = Number.isNaN(value) ? 'failed' : value.toFixed(atLeast ? 0 : 3);
    return [[name, measured, `${atLeast ? '≥' : '≤'} ${limit}`, met ? 'yes' : '**no**']];
  });
  return markdownTable(['Ratio', 'Measured', 'Target', 'Met'], rows);
}
