import { type Backend, type DeviceInfo, type Tuning, VrdxError } from '@vrdx/core';
import { selfCheck } from '@vrdx/core/internal';
import { checkSubgroups, type Outcome } from '@vrdx/subgroup/internal/check';
import version from '../../version.cjs';
import { checkSorts, type SortOutcome } from './sorts.js';

export interface Report {
  readonly version: string;
  readonly node: string;
  readonly platform: string;
  readonly device: DeviceInfo;
  /** `used` is null on a driver that the sort refuses. */
  readonly ranking: { readonly used: Tuning['ranking'] | null; readonly reason: string };
  readonly totals: Readonly<Record<Outcome['status'], number>>;
  readonly sorts: readonly SortOutcome[];
  readonly operations: readonly Outcome[];
}

type OnProgress = (fraction: number, detail: string) => void;

async function checkOperations(backend: Backend, onProgress: (fraction: number) => void): Promise<Outcome[]> {
  // Several subgroups at every width, where the device allows it.
  const workgroupSize = backend.info.limits.workgroupSize < 256 ? 128 : 256;
  const shaders = ([undefined, 'every'] as const).flatMap((emulated) =>
    checkSubgroups(backend, { workgroupSize, emulated }),
  );
  let done = 0;
  const outcomes = shaders.map((shader) => shader.finally(() => onProgress(++done / shaders.length)));
  return (await Promise.all(outcomes)).flat();
}

async function rankingOf(backend: Backend): Promise<Report['ranking']> {
  try {
    const { ranking, reason } = await selfCheck(backend);
    return { used: ranking, reason };
  } catch (error) {
    if (!(error instanceof VrdxError)) throw error;
    return { used: null, reason: error.message };
  }
}

export async function examine(backend: Backend, onProgress: OnProgress): Promise<Report> {
  const operations = await checkOperations(backend, (part) => onProgress(part / 2, 'subgroup operations'));
  const ranking = await rankingOf(backend);
  const sorts: SortOutcome[] = ranking.used
    ? await checkSorts(backend, ranking.used, (part) => onProgress((1 + part) / 2, 'sorts'))
    : [{ name: 'self-check', status: 'failed', detail: ranking.reason }];

  const totals = { passed: 0, failed: 0, unsupported: 0 };
  for (const { status } of [...operations, ...sorts]) totals[status]++;
  return {
    version,
    node: process.version,
    platform: `${process.platform}-${process.arch}`,
    device: backend.info,
    ranking,
    totals,
    sorts,
    operations,
  };
}
