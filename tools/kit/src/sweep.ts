// Checks autotune's choices against a sweep of the whole space. It shares no search code with the tuner.
import type { Backend, Sorter, Tuning } from '@vrdx/core';
import {
  createSorterOn,
  defaultTuning,
  dispatchesOf,
  NEVER,
  PARAMETERS,
  planSort,
  resolveTuning,
  type SortRequest,
  tuningProblem,
} from '@vrdx/core/internal';
import { readProfileFile } from '@vrdx/profiles/store';
import {
  loadWorkload,
  type MeasureOptions,
  measure,
  type Subject,
  sortRequest,
  type Workload,
} from '@vrdx/tuner/measure';
import { Command, Option } from 'commander';
import { backendNamed, closeDevices } from './devices.js';

type Name = keyof Tuning;
const TILE: Name[] = ['ranking', 'workgroupSize', 'partitionDivision'];
const FINISH: Name[] = ['finishWorkgroupSize', 'finishDivision'];
const POLICY = (Object.keys(PARAMETERS) as Name[]).filter((name) => ![...TILE, ...FINISH].includes(name));

const TOLERANCE = 1.03;
const BATCH = 64;
const FINALISTS = 12;
const GLANCE: MeasureOptions = { minIterations: 3, maxIterations: 3, warmupMs: 10 };
const FINAL: MeasureOptions = { minIterations: 41, maxIterations: 41 };

interface Timed {
  readonly tuning: Tuning;
  readonly ms: number;
  /** To the default's time in the same submit. */
  readonly ratio: number;
}

/** Every combination of the named parameters over each base, once for each list of dispatches. */
function cross(
  backend: Backend,
  request: SortRequest,
  bases: Tuning[],
  names: Name[],
  ranking?: string,
): Tuning[] {
  const { limits } = backend.info;
  const valuesOf = (name: Name): readonly unknown[] => {
    if (name === 'ranking' && ranking) return [ranking];
    // At one count, a threshold is either reached or not.
    const { kind, search } = PARAMETERS[name];
    return kind === 'from' || kind === 'upTo' ? [0, NEVER] : search;
  };
  const all = names
    .reduce(
      (tunings, name) =>
        tunings.flatMap((base) => valuesOf(name).map((value) => ({ ...base, [name]: value }))),
      bases,
    )
    .filter((tuning) => !tuningProblem(tuning, limits));
  const workOf = (tuning: Tuning): string => {
    const plan = planSort(request, tuning, limits);
    const work = dispatchesOf(plan, { count: request.maxCount }).map(
      ({ kernel, workgroups, parameters }) =>
        `${Object.values(plan.kernels[kernel].constants)} ${workgroups} ${parameters}`,
    );
    return work.join();
  };
  return [...new Map(all.map((tuning) => [workOf(tuning), tuning])).values()];
}

/** Times tunings beside the default. With `verified`, a wrong output throws. */
async function race(
  workload: Workload,
  control: Tuning,
  tunings: Tuning[],
  verified = false,
): Promise<Timed[]> {
  const { backend, spec } = workload;
  const sorters: Sorter[] = await Promise.all(
    [control, ...tunings].map((tuning) =>
      createSorterOn(backend, {
        keyType: 'u32',
        maxCount: spec.count,
        values: 'u32',
        tuning,
        scratch: 'caller',
      }),
    ),
  );
  const scratch = await backend.createBuffer(
    Math.max(...sorters.map((sorter) => sorter.storageRequirements.size)),
  );
  const subjects = sorters.map(
    (sorter): Subject => ({ encode: (encoder, options) => sorter.encode(encoder, { ...options, scratch }) }),
  );
  for (const [i, subject] of verified ? subjects.entries() : []) {
    const problem = await workload.verify(subject);
    if (problem) throw new Error(`${JSON.stringify(sorters[i].tuning)} sorts wrongly: ${problem}.`);
  }
  const [base, ...timings] = await measure(workload, subjects, verified ? FINAL : GLANCE);
  for (const owned of [...sorters, scratch]) owned.destroy();
  return timings.map(({ median }, i) => ({ tuning: tunings[i], ms: median, ratio: median / base.median }));
}

const fastest = (timed: Timed[], count: number): Tuning[] =>
  timed
    .toSorted((a, b) => a.ratio - b.ratio)
    .slice(0, count)
    .map(({ tuning }) => tuning);

async function sweep(
  backend: Backend,
  count: number,
  profiles: unknown[],
  ranking?: string,
): Promise<boolean> {
  const spec = { keyType: 'u32', count, values: 'u32', distribution: 'uniform' } as const;
  const request = sortRequest(spec);
  const { limits } = backend.info;
  const control = defaultTuning(request, limits);
  const workload = await loadWorkload(backend, spec);
  const glance = async (tunings: Tuning[]): Promise<Timed[]> => {
    const timed: Timed[] = [];
    for (let i = 0; i < tunings.length; i += BATCH)
      timed.push(...(await race(workload, control, tunings.slice(i, i + BATCH))));
    return timed;
  };

  // Tile and finish shape different dispatches, whose times add: each is crossed with every policy, and the
  // finishes with the best tiles, in place of all three with each other.
  const tiles = await glance(cross(backend, request, [control], [...TILE, ...POLICY], ranking));
  const finishing = tiles.filter(
    ({ tuning }) => cross(backend, request, [tuning], ['finishDivision']).length > 1,
  );
  const finishes = await glance(cross(backend, request, fastest(finishing, 2), [...FINISH, ...POLICY]));

  const choices = profiles.map((profile) => resolveTuning(backend, request, limits, { profile }));
  const entrants = [
    ...choices.map(({ tuning }) => tuning),
    control,
    ...fastest([...tiles, ...finishes], FINALISTS),
  ];
  const final = await race(workload, control, entrants, true);
  workload.destroy();

  // The default is among the entrants, and no choice is faster than the best: so this also bounds the loss
  // against the default, and the gap between two profiles.
  const best = final.reduce((a, b) => (b.ms < a.ms ? b : a));
  const chosen = choices.map(({ source }, i) => ({ source, ...final[i], overBest: final[i].ms / best.ms }));
  const passed = chosen.every(({ overBest }) => overBest <= TOLERANCE);
  const swept = tiles.length + finishes.length;
  console.log(JSON.stringify({ count, passed, swept, defaultMs: final[choices.length].ms, best, chosen }));
  return passed;
}

const program = new Command('sweep')
  .description("Exits with 1 unless each profile's tuning for u32 pairs is within 3% of the best of a sweep.")
  .argument('[profiles...]', 'profile files (default: the profile that the device matches)')
  .addOption(new Option('--backend <name>').choices(['vulkan', 'webgpu']).default('vulkan'))
  .addOption(new Option('--ranking <name>', 'sweep one ranking alone').choices(['subgroup', 'barrier']))
  .option('--powers <list>', 'counts, as powers of two', '16,20,25')
  .parse();
const options = program.opts();
const profiles = program.args.length ? program.args.map((file) => readProfileFile(file)) : [undefined];
const backend = await backendNamed(options.backend);
try {
  for (const power of options.powers.split(',')) {
    if (!(await sweep(backend, 2 ** Number(power), profiles, options.ranking))) process.exitCode = 1;
  }
} finally {
  await closeDevices();
}
