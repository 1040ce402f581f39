import type { Backend, DeviceInfo, Sorter, Tuning } from '@vrdx/core';
import {
  createSorterOn,
  type DeviceBuffer,
  type Kernel,
  planSort,
  type SortRequest,
  selfCheck,
} from '@vrdx/core/internal';
import { type MeasureOptions, measure, type Timing } from '../measure/timing.js';
import { loadWorkload, type Subject, type WorkloadSpec } from '../measure/workload.js';
import { type Ahead, compileAhead } from './ahead.js';

declare const performance: { now(): number };

/** One input on the device, on which tunings are tried. */
export interface Rig {
  compile(tuning: Tuning): Promise<Subject>;
  /** Says what is wrong with the subject's output, if anything. */
  verify(subject: Subject): Promise<string | undefined>;
  measure(subjects: readonly Subject[], options: MeasureOptions): Promise<Timing[]>;
  destroy(): void;
}

export type Candidate = readonly [SortRequest, Tuning];

/** All that the search needs of a device, so that tests can simulate ones that misbehave. */
export interface Lab extends Pick<Backend, 'profiles'> {
  /** Its limits have no subgroups if the driver failed the self-check. */
  readonly info: DeviceInfo;
  /** How many candidates to compile and time together, between two looks at the clock. */
  readonly batch: number;
  load(spec: WorkloadSpec): Promise<Rig>;
  /** Starts compiles that will be needed soon, so that they overlap the host's other work. */
  prepare(candidates: readonly Candidate[]): void;
  /** Replaces the list of what to compile whenever the compiler has nothing else to do. */
  expect(candidates: Iterable<Candidate>): void;
  /** In milliseconds. */
  now(): number;
}

/** Dawn, in Node and in Chrome, compiles on two threads for each device. The addon uses every core. */
const COMPILES_AT_ONCE = { webgpu: 3, vulkan: 14 } as const;

async function loadRig(backend: Backend, ahead: Ahead, spec: WorkloadSpec): Promise<Rig> {
  const { keyType, count: maxCount, values } = spec;
  const workload = await loadWorkload(backend, spec);
  const sorters: Sorter[] = [];
  // All candidates share one scratch buffer, as large as the neediest asks for.
  let scratch: DeviceBuffer | undefined;
  const growScratch = async (): Promise<void> => {
    const size = Math.max(4, ...sorters.map((sorter) => sorter.storageRequirements.size));
    if (scratch && scratch.size >= size) return;
    scratch?.destroy();
    scratch = await backend.createBuffer(size);
  };
  return {
    async compile(tuning) {
      const sorter = await ahead.yieldTo(
        createSorterOn(backend, { keyType, maxCount, values, tuning, scratch: 'caller' }),
      );
      sorters.push(sorter);
      return { encode: (encoder, options) => sorter.encode(encoder, { ...options, scratch }) };
    },
    verify: (subject) => growScratch().then(() => workload.verify(subject)),
    measure: (subjects, options) => growScratch().then(() => measure(workload, subjects, options)),
    destroy() {
      for (const owned of [...sorters, scratch, workload]) owned?.destroy();
    },
  };
}

export async function openLab(backend: Backend): Promise<Lab> {
  const { info, profiles } = backend;
  const { ranking } = await selfCheck(backend);
  const limits = ranking === 'subgroup' ? info.limits : { ...info.limits, subgroups: undefined };
  const width = COMPILES_AT_ONCE[info.identity.backend];
  const ahead = compileAhead((kernel) => backend.compile(kernel), width);
  function* kernelsOf(candidates: Iterable<Candidate>): Generator<Kernel> {
    // A software driver would compile on the cores that are being timed.
    if (!info.hardware) return;
    for (const [request, tuning] of candidates) yield* planSort(request, tuning, limits).kernels;
  }
  return {
    info: { ...info, limits },
    profiles,
    // A software driver takes seconds over each compile.
    batch: info.hardware ? width + 2 : 2,
    load: (spec) => loadRig(backend, ahead, spec),
    prepare(candidates) {
      for (const kernel of kernelsOf(candidates)) ahead.yieldTo(backend.compile(kernel));
    },
    expect: (candidates) => ahead.queue(kernelsOf(candidates)),
    now: () => performance.now(),
  };
}
