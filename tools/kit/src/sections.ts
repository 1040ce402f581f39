// The workloads of the comparison.
import type { KeyType, ValueMode } from '@vrdx/core';
import {
  DISTRIBUTIONS,
  type Distribution,
  describeCount,
  describeKind,
  suits,
  type WorkloadSpec,
} from '@vrdx/tuner/measure';
import type { Contest } from './contest.js';

export const SECTIONS = ['cub', 'playcanvas', 'host', 'large', 'huge', 'distributions'] as const;
export type Section = (typeof SECTIONS)[number];

export interface Job extends Contest {
  readonly section: Section;
}

export function workload(
  power: number,
  distribution: Distribution,
  keyType: KeyType,
  items: 'keys' | 'pairs',
): WorkloadSpec {
  const values: ValueMode = items === 'keys' ? 'none' : 'u32';
  return { keyType, count: 2 ** power, distribution, values };
}

/** Each with the share of CUB's time that Vulkan aims for, with the shipped profile. */
export const CUB_WORKLOADS: readonly (readonly [WorkloadSpec, number])[] = [
  [workload(25, 'uniform', 'u32', 'keys'), 0.8],
  [workload(25, 'uniform', 'u32', 'pairs'), 0.9],
  [workload(25, 'uniform', 'u64', 'keys'), 0.6],
  [workload(25, 'uniform', 'u64', 'pairs'), 0.55],
  [workload(25, 'normal', 'f32', 'pairs'), 1.1],
  [workload(25, 'normal', 'f64', 'pairs'), 0.6],
  [workload(25, 'timestamps', 'u64', 'pairs'), 0.6],
  [workload(12, 'log-normal', 'f32', 'pairs'), 1],
  [workload(16, 'log-normal', 'f32', 'pairs'), 0.65],
  [workload(20, 'log-normal', 'f32', 'pairs'), 0.85],
  [workload(22, 'log-normal', 'f32', 'pairs'), 0.95],
];

const BOTH: Contest['tunings'] = { default: 'default', shipped: {} };
const ALGORITHMS: Contest['tunings'] = {
  plain: { algorithm: 'plain', skipFrom: 0xffffffff },
  skipping: { algorithm: 'plain' },
  shipped: {},
};

function everyDistribution(bits: 32 | 64, items: 'keys' | 'pairs'): Contest[] {
  return DISTRIBUTIONS.flatMap((distribution) => {
    const keyType = ([`u${bits}`, `f${bits}`] as const).find((type) => suits(distribution, type));
    return keyType ? [{ ...workload(25, distribution, keyType, items), tunings: ALGORITHMS }] : [];
  });
}

const CONTESTS: Readonly<Record<Section, readonly Contest[]>> = {
  cub: CUB_WORKLOADS.map(([spec]) => ({ ...spec, tunings: BOTH, cub: true, stages: true })),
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
    { ...workload(28, 'uniform', 'u32', 'keys'), tunings: BOTH, cub: true, stages: true },
    // The scratch of these is over 2 GiB, which WebGPU may not allow in one buffer.
    { ...workload(28, 'uniform', 'u32', 'pairs'), devices: ['vulkan'], cub: true, stages: true },
  ],
  huge: [{ ...workload(31, 'uniform', 'u32', 'keys'), devices: ['vulkan'] }],
};

/** `shrink` divides each count by that power of two. */
export function jobsOf(sections: readonly Section[], shrink: number): Job[] {
  return sections.flatMap((section) =>
    CONTESTS[section].map((contest) => ({
      ...contest,
      section,
      count: Math.ceil(contest.count / 2 ** shrink),
    })),
  );
}

/** For example `2^25 uniform u32 pairs`. */
export function describeWorkload(spec: WorkloadSpec): string {
  return `${describeCount(spec.count)} ${describeKind(spec)}`;
}
