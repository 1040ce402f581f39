import { isDeepStrictEqual } from 'node:util';
import type { Backend, Sorter, SorterOptions, Tuning } from '@vrdx/core';
import { createSorterOn, type DeviceBuffer, planSort, readOutcome, resolveTuning } from '@vrdx/core/internal';
import { type CubJob, createPlayCanvasSort, measureCub, type PlayCanvasKind } from '@vrdx/peers';
import {
  type AnyKeyType,
  type HostData,
  loadWorkload,
  type MeasureOptions,
  measure,
  measureStages,
  NO_PROFILE,
  type Subject,
  sortRequest,
  timeOf,
  type Workload,
  type WorkloadSpec,
} from '@vrdx/tuner/measure';
import { generateSharedData } from './data.js';
import { backendNamed, type DeviceName, newestState } from './devices.js';
import { attempt, type Result } from './result.js';

/** One workload, and everything that is to be timed on it. */
export interface Contest extends WorkloadSpec {
  /** Default: Vulkan and WebGPU. */
  readonly devices?: readonly DeviceName[];
  /** By name: parameters over the device's profile, or `'default'` for no profile. Default: `{ shipped: {} }`. */
  readonly tunings?: Readonly<Record<string, Partial<Tuning> | 'default'>>;
  /** A device on which the skipping sort, with no profile, is timed too. */
  readonly skippingOn?: DeviceName;
  readonly cub?: boolean;
  /** Runs on the WebGPU devices. */
  readonly playcanvas?: PlayCanvasKind;
  readonly stages?: boolean;
  readonly timing?: MeasureOptions;
}

type Entrant = Subject & Partial<Sorter> & { note?(): Promise<string>; destroy(): void };

const devicesOf = (contest: Contest): readonly DeviceName[] => contest.devices ?? ['vulkan', 'webgpu'];

function sorterOptions(contest: Contest, device: DeviceName): [name: string, options: SorterOptions][] {
  const { keyType, count: maxCount, values, tunings = { shipped: {} } } = contest;
  const request = { keyType, maxCount, values };
  const named = Object.entries(tunings).map(([name, tuning]): [string, SorterOptions] => [
    name,
    { ...request, ...(tuning === 'default' ? { profile: NO_PROFILE } : { tuning }) },
  ]);
  if (device !== contest.skippingOn) return named;
  return [...named, ['skipping', { ...request, profile: NO_PROFILE, tuning: { algorithm: 'plain' } }]];
}

/** Compiles the kernels of many contests at once. A failure shows when its contest runs. */
export async function compileAhead(contests: readonly Contest[]): Promise<void> {
  const compile = async (
    device: DeviceName,
    spec: WorkloadSpec,
    options: SorterOptions,
  ): Promise<unknown> => {
    const backend = await backendNamed(device);
    const { limits } = backend.info;
    const request = sortRequest(spec);
    const { kernels } = planSort(request, resolveTuning(backend, request, limits, options).tuning, limits);
    return Promise.all(kernels.map((kernel) => backend.compile(kernel)));
  };
  await Promise.allSettled(
    contests.flatMap((contest) =>
      devicesOf(contest).flatMap((device) =>
        sorterOptions(contest, device).map(([, options]) => compile(device, contest, options)),
      ),
    ),
  );
}

/** Every sorter of a contest gets the same scratch, so that none loses its place in the cache to another's. */
interface Scratch {
  buffer?: DeviceBuffer;
}

/** A sorter whose note says what the GPU decided in its last sort. */
async function watchedSorter(backend: Backend, options: SorterOptions, scratch: Scratch): Promise<Entrant> {
  const sorter = await createSorterOn(backend, { ...options, scratch: 'caller' });
  const state = newestState(backend);
  // A sort that leaves the GPU no choice writes no outcome.
  const words = new Uint32Array(state.size / 4);
  await backend.write(state, words);
  if (!scratch.buffer || sorter.storageRequirements.size > scratch.buffer.size) {
    const smaller = scratch.buffer;
    scratch.buffer = await backend.createBuffer(sorter.storageRequirements.size);
    smaller?.destroy();
  }
  return {
    ...sorter,
    encode: (encoder, call) => sorter.encode(encoder, { ...call, scratch: scratch.buffer }),
    async note() {
      await backend.read(state, words);
      return Object.entries(readOutcome(words))
        .flatMap(([name, value]) => (value ? `${name} ${value}` : []))
        .join(', ');
    },
  };
}

function entrantsOf(
  device: DeviceName,
  contest: Contest,
  workload: Workload,
  scratch: Scratch,
): [name: string, create: () => Promise<Entrant>][] {
  const { backend } = workload;
  const entrants: ReturnType<typeof entrantsOf> = sorterOptions(contest, device).map(([name, options]) => [
    name,
    () => watchedSorter(backend, options, scratch),
  ]);
  const kind = backend.info.identity.backend === 'webgpu' && contest.playcanvas;
  if (kind) entrants.push([`playcanvas-${kind}`, () => createPlayCanvasSort(workload, kind)]);
  return entrants;
}

function requireRight(problem: string | undefined): void {
  if (problem) throw new Error(`Wrong output: ${problem}.`);
}

/** An entrant that cannot be made, or sorts wrongly, costs only its own result. */
async function runOn(
  device: DeviceName,
  backend: Backend,
  contest: Contest,
  data: HostData,
): Promise<Result[]> {
  const workload = await loadWorkload(backend, data);
  const scratch: Scratch = {};
  const owned: { destroy(): void }[] = [workload, { destroy: () => scratch.buffer?.destroy() }];
  const results: Result[] = [];
  const verified = new Map<string, Entrant>();
  try {
    for (const [subject, create] of entrantsOf(device, contest, workload, scratch)) {
      const failure = await attempt(device, subject, async () => {
        const entrant = await create();
        owned.push(entrant);
        // Reading back is most of a run, and one tuning is one configuration under any name.
        const known = [...verified.values()].some(({ tuning }) => isDeepStrictEqual(tuning, entrant.tuning));
        if (!known) requireRight(await workload.verify(entrant));
        verified.set(subject, entrant);
        return [];
      });
      results.push(...failure);
    }
    const timings = await measure(workload, [...verified.values()], contest.timing);
    if (verified.size) requireRight(await workload.check());
    for (const [i, [subject, entrant]] of [...verified].entries()) {
      const { tuning, tuningSource, storageRequirements, stages, encode } = entrant;
      results.push({
        ...{ device, subject, ...timeOf(timings[i]), tuning, tuningSource },
        scratchBytes: storageRequirements?.size,
        note: (await entrant.note?.()) || undefined,
        stages:
          contest.stages && stages && tuning
            ? await measureStages(workload, { stages, encode, tuning })
            : undefined,
      });
    }
    return results;
  } finally {
    for (const thing of owned) thing.destroy();
  }
}

export function runCub(job: CubJob, type: AnyKeyType, words: Int32Array | Uint32Array): Promise<Result[]> {
  return attempt('cuda', 'cub', async () => {
    const { device, timing } = await measureCub(job, type, words);
    return [{ device: 'cuda', subject: 'cub', ...timeOf(timing), note: device }];
  });
}

function specOf({ keyType, count, distribution, values, seed }: Contest): WorkloadSpec {
  return { keyType, count, distribution, values, seed };
}

/** Verifies and times every subject on the same data, one device after another. Meanwhile it makes that of `next`. */
export async function runContest(contest: Contest, next?: Contest): Promise<Result[]> {
  const [data] = await Promise.all([
    generateSharedData(specOf(contest), next && specOf(next)),
    compileAhead([contest]),
  ]);
  const job = contest.values === 'none' ? 'keys' : 'pairs';
  const results = contest.cub ? await runCub(job, contest.keyType, data.input.keys) : [];
  for (const device of devicesOf(contest)) {
    const run = async (): Promise<Result[]> => runOn(device, await backendNamed(device), contest, data);
    results.push(...(await attempt(device, 'all', run)));
  }
  return results;
}
