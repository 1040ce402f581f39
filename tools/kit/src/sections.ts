// The workloads of the comparison.
import type { KeyType } from '@vrdx/core';
import { NEVER } from '@vrdx/core/internal';
import {
  DISTRIBUTIONS,
  type Distribution,
  describeCount,
  describeKind,
  describeOperation,
  type OperationSpec,
  type RowSpec,
  suits,
  variantsOf,
  type WorkloadSpec,
} from '@vrdx/tuner/measure';
import type { Contest } from './contest.js';
import { describeRenderer, RENDERER_WORKLOADS, type RendererSpec } from './renderer/workloads.js';
import { fitted, NARROW_WORKLOADS, ROW_WORKLOADS, type RowSection } from './row-workloads.js';

export const SECTIONS = [
  'skewed',
  'cub',
  'operations',
  'segments',
  'top-k',
  'narrow',
  'playcanvas',
  'renderer',
  'host',
  'large',
  'huge',
  'distributions',
] as const;
export type Section = (typeof SECTIONS)[number];

export type SortSection = Exclude<Section, 'operations' | 'renderer' | RowSection>;

export type SortJob = Contest & { readonly section: SortSection };
export type RowJob = RowSpec & { readonly section: RowSection };
export type Job =
  | SortJob
  | RowJob
  | (OperationSpec & { readonly section: 'operations' })
  | (RendererSpec & { readonly section: 'renderer' });

const isRowSection = (section: Section): section is RowSection => section in ROW_WORKLOADS;
export const isRowJob = (job: Job): job is RowJob => isRowSection(job.section);

const VALUES = { keys: 'none', pairs: 'u32', indices: 'indices' } as const;

export function workload(
  power: number,
  distribution: Distribution,
  keyType: KeyType,
  items: keyof typeof VALUES,
): WorkloadSpec {
  return { keyType, count: 2 ** power, distribution, values: VALUES[items] };
}

const depths = (
  count: number,
  distribution: Distribution,
  items: keyof typeof VALUES = 'indices',
): WorkloadSpec => ({
  ...workload(0, distribution, 'f32', items),
  count,
});

type Row<Figure> = readonly [WorkloadSpec, Figure];

const bothWays = (count: number, share: number): Row<number>[] => [
  [depths(count, 'log-normal', 'pairs'), share],
  [depths(count, 'log-normal'), share],
];

/** Each with the share of CUB's time that Vulkan aims for, with the default tuning. */
export const SKEWED_WORKLOADS: readonly Row<number>[] = [
  ...bothWays(2 ** 20, 0.75),
  [depths(3 * 2 ** 19, 'log-normal'), 0.8],
  [depths(3 * 2 ** 20, 'log-normal'), 0.8],
  ...bothWays(2 ** 22, 0.8),
  [depths(6e6, 'log-normal'), 0.85],
  ...bothWays(2 ** 23, 0.85),
  ...bothWays(2 ** 24, 0.85),
  [depths(13.6e6, 'scene'), 0.85],
  [depths(6e6, 'outliers'), 0.85],
  [depths(2 ** 24, 'outliers'), 0.85],
  [depths(2 ** 24, 'culled'), 0.85],
  [workload(24, 'morton', 'u32', 'pairs'), 1],
  [workload(24, 'zipf', 'u32', 'pairs'), 1.1],
  [workload(24, 'zipf', 'u64', 'pairs'), 0.7],
  [workload(24, 'tile-depth', 'u64', 'pairs'), 0.7],
];

/**
 * Each with the shares of CUB's time that release 0.1.0 took on an H100: on Vulkan with the shipped profile and with
 * the default tuning, then the same on WebGPU.
 */
export const CUB_WORKLOADS: readonly Row<readonly number[]>[] = [
  [workload(25, 'uniform', 'u32', 'keys'), [0.79, 0.79, 0.92, 0.93]],
  [workload(25, 'uniform', 'u32', 'pairs'), [0.89, 0.96, 0.98, 1.03]],
  [workload(25, 'uniform', 'u64', 'keys'), [0.5, 0.52, 0.56, 0.57]],
  [workload(25, 'uniform', 'u64', 'pairs'), [0.46, 0.47, 0.54, 0.54]],
  [workload(25, 'normal', 'f32', 'pairs'), [1, 1.04, 1.13, 1.18]],
  [workload(25, 'normal', 'f64', 'pairs'), [0.51, 0.52, 0.59, 0.59]],
  [workload(25, 'timestamps', 'u64', 'pairs'), [0.5, 0.51, 0.6, 0.6]],
  [workload(12, 'log-normal', 'f32', 'pairs'), [0.77, 0.77, 1.15, 1.15]],
  [workload(16, 'log-normal', 'f32', 'pairs'), [0.54, 0.54, 0.66, 0.66]],
  [workload(20, 'log-normal', 'f32', 'pairs'), [0.81, 0.83, 0.94, 0.96]],
  [workload(22, 'log-normal', 'f32', 'pairs'), [0.93, 0.95, 1.04, 1.04]],
];

export const LARGE_WORKLOADS: typeof CUB_WORKLOADS = [
  [workload(28, 'uniform', 'u32', 'keys'), [0.85, 0.84, 0.91, 0.91]],
  [workload(28, 'uniform', 'u32', 'pairs'), [0.93]],
];

/** Each with the most times CUB's time, or else a copy's, that Vulkan and WebGPU aim to take. */
export const OPERATION_WORKLOADS: readonly (readonly [OperationSpec, readonly [number, number]])[] = [
  ...[25, 20].map((power) => [{ operation: 'scan', count: 2 ** power }, [1.5, 1.7]] as const),
  ...[25, 20].map((power) => [{ operation: 'compaction', count: 2 ** power }, [1.2, 1.4]] as const),
  ...[16, 48].map(
    (stride) => [{ operation: 'gather', count: 2 ** 23, stride, shuffled: false }, [1.25, 1.4]] as const,
  ),
  ...variantsOf('ranges', 2 ** 24).map((spec) => [spec, [1, 1.2]] as const),
];

const BOTH: Contest['tunings'] = { default: 'default', shipped: {} };
const ALGORITHMS: Contest['tunings'] = {
  plain: { algorithm: 'plain', skipFrom: NEVER },
  skipping: { algorithm: 'plain' },
  shipped: {},
};

/** All but those that the section `skewed` has. */
function everyDistribution(bits: 32 | 64, items: 'keys' | 'pairs'): Contest[] {
  const skewed = SKEWED_WORKLOADS.map(([spec]) => spec.distribution);
  return DISTRIBUTIONS.filter((name) => !skewed.includes(name)).flatMap((distribution) => {
    const keyType = ([`u${bits}`, `f${bits}`] as const).find((type) => suits(distribution, type));
    return keyType ? [{ ...workload(25, distribution, keyType, items), tunings: ALGORITHMS }] : [];
  });
}

const CONTESTS: Readonly<Record<SortSection, readonly Contest[]>> = {
  skewed: SKEWED_WORKLOADS.map(([spec]) => ({
    ...{ ...spec, tunings: { default: 'default' }, cub: true, stages: true },
    // The other rows have smooth keys.
    ...(spec.distribution !== 'log-normal' && {
      devices: ['vulkan', 'webgpu', 'webgpu-defaults'],
      skippingOn: 'webgpu-defaults',
    }),
  })),
  cub: CUB_WORKLOADS.map(([spec]) => ({ ...spec, tunings: BOTH, cub: true, stages: true })),
  narrow: NARROW_WORKLOADS.map((spec) => ({
    ...spec,
    tunings: { default: 'default' },
    cub: true,
    stages: true,
  })),
  playcanvas: [
    ...[20, 22, 25].map(
      (power): Contest => ({
        ...workload(power, 'uniform', 'u32', 'pairs'),
        ...{ devices: ['webgpu'], tunings: BOTH, playcanvas: 'onesweep' },
      }),
    ),
    {
      ...workload(22, 'uniform', 'u32', 'pairs'),
      ...{ devices: ['webgpu-defaults'], tunings: BOTH, playcanvas: 'portable' },
    },
  ],
  distributions: [
    ...everyDistribution(32, 'keys'),
    ...everyDistribution(32, 'pairs'),
    ...everyDistribution(64, 'pairs'),
  ],
  host: [workload(25, 'uniform', 'u32', 'keys')],
  large: [
    { ...LARGE_WORKLOADS[0][0], tunings: BOTH, cub: true, stages: true },
    // The scratch of these is over 2 GiB, which WebGPU may not allow in one buffer.
    { ...LARGE_WORKLOADS[1][0], devices: ['vulkan'], cub: true, stages: true },
  ],
  huge: [{ ...workload(31, 'uniform', 'u32', 'keys'), devices: ['vulkan'] }],
};

/** `shrink` divides each count by that power of two. */
export function jobsOf(sections: readonly Section[], shrink: number): Job[] {
  const jobs = sections.flatMap((section): Job[] => {
    if (section === 'operations') return OPERATION_WORKLOADS.map(([spec]) => ({ ...spec, section }));
    if (section === 'renderer') return RENDERER_WORKLOADS.map((spec) => ({ ...spec, section }));
    if (isRowSection(section)) return ROW_WORKLOADS[section].map((spec) => ({ ...spec, section }));
    return CONTESTS[section].map((contest) => ({ ...contest, section }));
  });
  return jobs
    .map((job) => ({ ...job, count: Math.ceil(job.count / 2 ** shrink) }))
    .map((job) => (isRowJob(job) ? { ...job, ...fitted(job) } : job));
}

export type AnySpec = WorkloadSpec | OperationSpec | RendererSpec;

/** What a report keeps of a job. */
export function workloadOf(job: Job): AnySpec {
  if ('operation' in job || 'task' in job) {
    const { section, ...spec } = job;
    return spec;
  }
  const { keyType, count, distribution, values } = job;
  return { keyType, count, distribution, values };
}

/** For example `2^25 uniform u32 pairs`. */
export function describeWorkload(spec: AnySpec): string {
  if ('task' in spec) return describeRenderer(spec);
  return 'operation' in spec ? describeOperation(spec) : `${describeCount(spec.count)} ${describeKind(spec)}`;
}
