// What rows, segments, top-k and 16-bit keys aim for on an H100 or H200.
import { inputBytes, type RowSpec } from '@vrdx/tuner/measure';
import { type AnyEntry, type Entry, entriesOf, type Report, resultOf, rowsOf } from './report.js';
import type { Result } from './result.js';
import { isMix } from './row-workloads.js';
import { describeWorkload } from './sections.js';
import type { Target } from './targets.js';

type Device = 'vulkan' | 'webgpu';

/** Vulkan is to take at most `limit` times the `base`. */
interface Aim {
  readonly against: string;
  readonly limit: number;
  readonly base: Result | undefined;
}

const BACKENDS = [
  ['vulkan', 'Vulkan', 1],
  ['webgpu', 'WebGPU', 1.2],
] as const;
const SCRATCH_LIMIT = 1.25;
const BYTES_FOR_SEGMENT = 16;

const cubOf = (entry: AnyEntry) => resultOf(entry, 'cuda', 'cub');

/** The last is the one that tables show. */
export function aimsOf(report: Report, entry: Entry<RowSpec>, device: Device): Aim[] {
  const spec = entry.workload;
  const [cub, pytorch] = [cubOf(entry), resultOf(entry, 'cuda', 'pytorch')];
  if (isMix(spec)) return [{ against: 'one array', limit: 1.5, base: resultOf(entry, device, 'whole') }];
  if (spec.operation === 'segments') return [{ against: 'CUB', limit: 0.33, base: cub }];
  if (spec.operation === 'rows') {
    const limit = spec.rowLength === 8 ? 1 : 0.8;
    const isFaster = pytorch && !(Number(cub?.ms) < Number(pytorch.ms));
    return [isFaster ? { against: 'PyTorch', limit, base: pytorch } : { against: 'CUB', limit, base: cub }];
  }
  if (spec.distribution !== 'uniform') {
    const name = describeWorkload({ ...spec, distribution: 'uniform' });
    const uniform = rowsOf(report, 'top-k').find(({ workload }) => describeWorkload(workload) === name);
    return [{ against: 'uniform keys', limit: 3, base: resultOf(uniform, device, 'default') }];
  }
  return [
    { against: 'PyTorch', limit: 0.6, base: pytorch },
    ...(spec.count === 2 ** 25 && spec.k <= 1024 ? [{ against: 'CUB', limit: 1, base: cub }] : []),
  ];
}

/** NaN if one of the two failed. */
export const shareOf = (own?: Result, base?: Result): number | undefined =>
  own && base && Number(own.ms) / Number(base.ms);

/** Less a few words for each segment. */
export function scratchShare(entry: Entry<RowSpec>): number {
  const { scratchBytes = Number.NaN, segments = 0 } = resultOf(entry, 'vulkan', 'default') ?? {};
  return Math.max(0, scratchBytes - BYTES_FOR_SEGMENT * segments) / inputBytes(entry.workload);
}

export function rowTargets(report: Report): Target[] {
  const of = (entry: AnyEntry, aims: (device: Device) => Aim[]): Target[] =>
    BACKENDS.flatMap(([device, name, allowance]) =>
      aims(device).map(({ against, limit, base }) => ({
        name: `${name} ÷ ${against}: ${describeWorkload(entry.workload)}`,
        value: shareOf(resultOf(entry, device, 'default'), base),
        limit: Number((allowance * limit).toFixed(3)),
      })),
    );
  const shares = rowsOf(report, 'segments').map(scratchShare);
  return [
    ...rowsOf(report, 'segments', 'top-k').flatMap((entry) =>
      of(entry, (device) => aimsOf(report, entry, device)),
    ),
    ...entriesOf(report, 'narrow').flatMap((entry) =>
      of(entry, () => [{ against: 'CUB', limit: 1, base: cubOf(entry) }]),
    ),
    {
      name: 'Rows and segments, scratch ÷ data, at worst',
      value: shares.length ? Math.max(...shares) : undefined,
      limit: SCRATCH_LIMIT,
    },
  ];
}
