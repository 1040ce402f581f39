import type { Backend, Sorter, SorterOptions, Tuning } from '@vrdx/core';
import { createSorterOn } from '@vrdx/core/internal';
import { createPlayCanvasSort, type PlayCanvasKind, prepareCub } from '@vrdx/peers';
import {
  type HostData,
  loadWorkload,
  type MeasureOptions,
  measure,
  measureStages,
  NO_PROFILE,
  type Subject,
  type Workload,
  type WorkloadSpec,
} from '@vrdx/tuner/measure';
import { generateSharedData } from './data.js';
import { backendNamed, type DeviceName } from './devices.js';
import { messageOf, type Result, timeOf } from './result.js';

/** One workload, and everything that is to be timed on it. */
export interface Contest extends WorkloadSpec {
  /** Default: Vulkan and WebGPU. */
  readonly devices?: readonly DeviceName[];
  /** By name: parameters over the device's profile, or `'default'` for no profile. Default: `{ shipped: {} }`. */
  readonly tunings?: Readonly<Record<string, Partial<Tuning> | 'default'>>;
  readonly cub?: boolean;
  /** Runs on the WebGPU devices. */
  readonly playcanvas?: PlayCanvasKind;
  readonly stages?: boolean;
  readonly timing?: MeasureOptions;
}

type Entrant = Subject & Partial<Sorter> & { destroy(): void };

const devicesOf = (contest: Contest): readonly DeviceName[] => contest.devices ?? ['vulkan', 'webgpu'];

function sorterOptions(contest: Contest): [name: string, options: SorterOptions][] {
  const { keyType, count: maxCount, values, tunings = { shipped: {} } } = contest;
  return Object.entries(tunings).map(([name, tuning]) => [
    name,
    { keyType, maxCount, values, ...(tuning === 'default' ? { profile: NO_PROFILE } : { tuning }) },
  ]);
}

/** Compiles the kernels of many contests at once. A failure shows when its contest runs. */
export async function compileAhead(contests: readonly Contest[]): Promise<void> {
  const compile = async (device: DeviceName, options: SorterOptions): Promise<void> =>
    (await createSorterOn(await backendNamed(device), { ...options, scratch: 'caller' })).destroy();
  await Promise.allSettled(
    contests.flatMap((contest) =>
      devicesOf(contest).flatMap((device) =>
        sorterOptions(contest).map(([, options]) => compile(device, options)),
      ),
    ),
  );
}

function entrantsOf(contest: Contest, workload: Workload): [name: string, create: () => Promise<Entrant>][] {
  const { backend } = workload;
  const entrants: ReturnType<typeof entrantsOf> = sorterOptions(contest).map(([name, options]) => [
    name,
    () => createSorterOn(backend, options),
  ]);
  const kind = backend.info.identity.backend === 'webgpu' && contest.playcanvas;
  if (kind) entrants.push([`playcanvas-${kind}`, () => createPlayCanvasSort(workload, kind)]);
  return entrants;
}

/** An entrant that cannot be made, or sorts wrongly, costs only its own result. */
async function runOn(
  device: DeviceName,
  backend: Backend,
  contest: Contest,
  data: HostData,
): Promise<Result[]> {
  const workload = await loadWorkload(backend, data.spec, data);
  const owned: { destroy(): void }[] = [workload];
  const results: Result[] = [];
  const verified: { subject: string; entrant: Entrant }[] = [];
  try {
    for (const [subject, create] of entrantsOf(contest, workload)) {
      try {
        const entrant = await create();
        owned.push(entrant);
        const problem = await workload.verify(entrant);
        if (problem) throw new Error(`Wrong output: ${problem}.`);
        verified.push({ subject, entrant });
      } catch (error) {
        results.push({ device, subject, error: messageOf(error) });
      }
    }
    const entrants = verified.map(({ entrant }) => entrant);
    const timings = await measure(workload, entrants, contest.timing);
    const problem = entrants.length ? await workload.check() : undefined;
    if (problem) throw new Error(`Wrong output after sorts back to back: ${problem}.`);
    for (const [i, { subject, entrant }] of verified.entries()) {
      const { tuning, tuningSource, storageRequirements, stages, encode } = entrant;
      results.push({
        ...{ device, subject, ...timeOf(timings[i]), tuning, tuningSource },
        scratchBytes: storageRequirements?.size,
        stages: contest.stages && stages ? await measureStages(workload, { stages, encode }) : undefined,
      });
    }
    return results;
  } finally {
    for (const thing of owned) thing.destroy();
  }
}

async function runCub(data: HostData): Promise<Result> {
  const run = await prepareCub(data);
  return { device: 'cuda', subject: 'cub', ...timeOf(await run.measure()), note: run.device };
}

/** Verifies and times every subject on the same data, one device after another. */
export async function runContest(contest: Contest): Promise<Result[]> {
  const { keyType, count, distribution, values, seed } = contest;
  const [data] = await Promise.all([
    generateSharedData({ keyType, count, distribution, values, seed }),
    compileAhead([contest]),
  ]);
  const results: Result[] = [];
  const failure = (device: Result['device'], subject: string) => (error: unknown) => [
    { device, subject, error: messageOf(error) },
  ];
  if (contest.cub) results.push(...[await runCub(data).catch(failure('cuda', 'cub'))].flat());
  for (const device of devicesOf(contest)) {
    const running = backendNamed(device).then((backend) => runOn(device, backend, contest, data));
    results.push(...(await running.catch(failure(device, 'all'))));
  }
  return results;
}
