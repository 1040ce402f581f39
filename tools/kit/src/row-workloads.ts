// The workloads of the sections `segments`, `top-k` and `narrow`.
import { type RowSpec, rowVariantsOf, topKSpec, type WorkloadSpec } from '@vrdx/tuner/measure';

export type RowSection = 'segments' | 'top-k';

export const ROW_WORKLOADS: Readonly<Record<RowSection, readonly RowSpec[]>> = {
  segments: [...rowVariantsOf('rows', 2 ** 24), ...rowVariantsOf('segments', 2 ** 24)],
  'top-k': [
    ...[17, 20, 25].flatMap((power) => [50, 1024, 2 ** 16].map((k) => topKSpec(2 ** power, k))),
    topKSpec(2 ** 23, 50, 2 ** 17),
    topKSpec(2 ** 24, 100, 2 ** 14),
    topKSpec(2 ** 24, 8, 256),
    ...(['sorted', 'all-equal', 'clustered'] as const).map((distribution) => ({
      ...topKSpec(2 ** 25, 1024),
      distribution,
    })),
  ],
};

export const NARROW_WORKLOADS: readonly WorkloadSpec[] = (['none', 'indices'] as const).map((values) => ({
  ...{ keyType: 'f16', count: 2 ** 25, distribution: 'normal' },
  values,
}));

/** Such lengths are compared with the sort of the whole array: CUB gives a huge segment one workgroup. */
export const isMix = (spec: RowSpec): boolean =>
  spec.operation === 'segments' && ['huge-among-tiny', 'mostly-empty'].includes(spec.lengths);

/** With the row and k cut to what a smaller count holds. */
export function fitted(spec: RowSpec): RowSpec {
  if (spec.operation === 'segments') return spec;
  if (spec.operation === 'rows') return { ...spec, rowLength: Math.min(spec.rowLength, spec.count) };
  return { ...topKSpec(spec.count, spec.k, spec.rowLength), distribution: spec.distribution };
}
