import {
  type Backend,
  type DeviceInfo,
  type Sorter,
  type Tuning,
  type TuningSource,
  VrdxError,
} from '@vrdx/core';
import { createSorterOn, sortOn } from '@vrdx/core/internal';
import { sort as cpuSort } from '@vrdx/cpu';
import {
  describeKind,
  type HostData,
  itemBytes,
  loadWorkload,
  measure,
  measureOnHost,
  measureStages,
  NO_PROFILE,
  type Path,
  pathOf,
  type SortSpec,
  type StageTime,
  type Time,
  timeOf,
} from '@vrdx/tuner/measure';

type SortTime = Time & { readonly tuning: Tuning; readonly path: Path };

export interface DeviceTimes {
  readonly default: SortTime;
  /** Absent where no profile covers the workload. */
  readonly tuned?: SortTime & { readonly source: TuningSource };
  /** This and the rest are of the tuned sort, where there is one. */
  readonly keysPerSecond: number;
  readonly copyShare: number;
  readonly stages?: readonly StageTime[];
  readonly withTransfers: Time;
}

export interface Baselines {
  readonly cpu: Time;
  /** Absent for pairs and 16-bit floats, which it cannot sort. */
  readonly typedArray?: Time;
}

export type BenchResult = SortSpec & Partial<DeviceTimes & Baselines>;

/** What `--json` prints. With `--backend cpu` it has only results. */
export interface BenchReport {
  readonly device?: DeviceInfo;
  readonly copyBandwidth?: number;
  readonly results: readonly BenchResult[];
}

export async function timeOnDevice(
  backend: Backend,
  data: HostData,
  { copyBandwidth, stages }: { readonly copyBandwidth: number; readonly stages: boolean },
): Promise<DeviceTimes> {
  const { spec } = data;
  const options = { keyType: spec.keyType, maxCount: spec.count, values: spec.values };
  const requireRight = (problem: string | undefined): void => {
    if (!problem) return;
    const message = `The sort of ${spec.count} ${describeKind(spec)} is wrong: ${problem}. Run \`vrdx doctor\`.`;
    throw new VrdxError('DRIVER_FAULT', message);
  };
  const workload = await loadWorkload(backend, data);
  const sorters: Sorter[] = [];
  let times: Time[];
  let stageTimes: StageTime[] | undefined;
  try {
    sorters.push(await createSorterOn(backend, options));
    if (sorters[0].tuningSource !== 'default') {
      sorters.push(await createSorterOn(backend, { ...options, profile: NO_PROFILE }));
    }
    for (const sorter of sorters) requireRight(await workload.verify(sorter));
    times = (await measure(workload, sorters)).map(timeOf);
    requireRight(await workload.check());
    if (stages) stageTimes = await measureStages(workload, sorters[0]);
  } finally {
    for (const owned of [workload, ...sorters]) owned.destroy();
  }

  const [chosen, untuned] = sorters.map(({ tuning }, i) => ({
    ...times[i],
    tuning,
    path: pathOf(spec, tuning, backend.info.limits),
  }));
  const keysPerSecond = spec.count / (chosen.ms / 1000);
  return {
    default: untuned ?? chosen,
    tuned: untuned && { ...chosen, source: sorters[0].tuningSource },
    keysPerSecond,
    copyShare: (2 * itemBytes(spec) * keysPerSecond) / copyBandwidth,
    stages: stageTimes,
    withTransfers: timeOf(
      await measureOnHost(data, (keys, options) => sortOn(backend, keys, options), { minIterations: 3 }),
    ),
  };
}

export async function timeBaselines(data: HostData): Promise<Baselines> {
  const unsortable = data.input.values || data.spec.keyType.endsWith('f16');
  return {
    cpu: timeOf(await measureOnHost(data, cpuSort)),
    typedArray: unsortable ? undefined : timeOf(await measureOnHost(data, (keys) => keys.sort())),
  };
}
