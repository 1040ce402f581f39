// Drivers drop and miscompile kernels, so no pipeline is trusted before it has given a known result.
import type { RunnerBackend } from '../backend.js';
import { VrdxError } from '../errors.js';
import type { Trial } from '../operation.js';
import type { Facts } from '../plan/expression.js';
import { type Kernel, kernelKey } from '../plan/kernel.js';
import { dispatchesOf } from '../plan/plan.js';
import { createWorkspace } from './workspace.js';

/** The same words each time. */
export function noise(length: number): Uint32Array {
  return new Uint32Array(length).map((_, i) => {
    const word = Math.imul(i + 1, 0x9e3779b1);
    const mixed = Math.imul(word ^ (word >>> 15), 0x85ebca6b);
    return mixed ^ (mixed >>> 13);
  });
}

function factsOf({ count, arrays, facts }: Trial): Facts {
  const all: Record<string, number> = { count, ...facts };
  for (const [name, { byteLength }] of Object.entries(arrays)) {
    all[`${name}.given`] = 1;
    all[`${name}.size`] = byteLength;
  }
  return all;
}

/** What went wrong in a trial, if anything did. */
export async function faultOf(backend: RunnerBackend, trial: Trial): Promise<string | undefined> {
  const { plan, arrays } = trial;
  const workspace = createWorkspace(backend);
  // Where the kernel that writes a job is dropped, noise would send the next one astray.
  const state = plan.stateSize ? new Uint32Array(plan.stateSize / 4) : undefined;
  try {
    await workspace.run(plan, factsOf(trial), { ...arrays, state });
    for (const [name, expected] of Object.entries(trial.expected())) {
      const found = new Uint32Array(expected.length);
      await workspace.read(name, found);
      const wrong = expected.filter((word, i) => word !== found[i]).length;
      if (wrong) return `${wrong} of ${expected.length} words in ${name} were misplaced`;
    }
  } catch (error) {
    if (error instanceof VrdxError && error.code === 'DRIVER_FAULT') return error.message;
    throw error;
  } finally {
    workspace.release();
  }
}

/** A trial's arrays are never huge, and a kernel for huge ones serves it too. */
const keyOf = (kernel: Kernel): string =>
  kernelKey({ ...kernel, constants: { ...kernel.constants, HUGE: 0 } });

/**
 * The trials that run some of the `unchecked` kernels and compile no others, each with those kernels, which it
 * takes from the set.
 */
export function* trialsFor(
  kernels: readonly Kernel[],
  unchecked: Set<Kernel>,
  trials: Iterable<Trial>,
): Generator<[trial: Trial, kernels: Kernel[]]> {
  // A plan can have a kernel both for huge arrays and for others. Each map keeps one of the two.
  const entries = kernels.map((kernel) => [keyOf(kernel), kernel] as const);
  const reals = [new Map(entries), new Map(entries.reverse())];
  for (const direct of trials) {
    const onGpu = { ...direct, arrays: { ...direct.arrays, count: Uint32Array.of(direct.count) } };
    for (const [trial, real] of reals.flatMap((real) => [[onGpu, real] as const, [direct, real] as const])) {
      const own = trial.plan.kernels.map((kernel) => real.get(keyOf(kernel)) as Kernel);
      const used = dispatchesOf(trial.plan, factsOf(trial)).map(({ kernel }) => own[kernel]);
      if (!used.every(Boolean) || !used.some((kernel) => unchecked.has(kernel))) continue;
      for (const kernel of used) unchecked.delete(kernel);
      yield [{ ...trial, plan: { ...trial.plan, kernels: own } }, used];
    }
    if (!unchecked.size) return;
  }
}

/** About how long a kernel takes to compile. */
const effortOf = ({ name, declaration }: Kernel): number => declaration.shaders.wgsl[name].join('').length;

/** Starts to compile them. The longest go first, so that a driver with few threads does not end on one alone. */
export function compileAll(backend: RunnerBackend, kernels: Iterable<Kernel>): void {
  for (const kernel of [...kernels].sort((a, b) => effortOf(b) - effortOf(a))) {
    backend.compile(kernel).catch(() => {});
  }
}

const passed = new WeakMap<RunnerBackend, Set<string>>();

/** Runs each kernel in a trial, once for each device. Returns what went wrong, if anything did. */
export async function checkKernels(
  backend: RunnerBackend,
  kernels: readonly Kernel[],
  trials: Iterable<Trial>,
): Promise<string | undefined> {
  const known = passed.get(backend) ?? new Set();
  passed.set(backend, known);
  const unchecked = new Set(kernels.filter((kernel) => !known.has(kernelKey(kernel))));
  if (!unchecked.size) return;
  // They compile side by side, while the trials are made. Each trial waits for its own, and reports one that fails.
  compileAll(backend, unchecked);
  for (const [trial, used] of [...trialsFor(kernels, unchecked, trials)]) {
    const fault = await faultOf(backend, trial);
    if (fault) return `${[...new Set(used.map(({ name }) => name))].join(', ')}: ${fault}`;
    for (const kernel of used) known.add(kernelKey(kernel));
  }
}
