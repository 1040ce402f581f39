import type { RunnerBackend } from '../backend.js';
import type { Arrays } from '../operation.js';
import { evaluate, type Facts } from '../plan/expression.js';
import { dispatchesOf, type Plan } from '../plan/plan.js';
import { launchOf, type Ranges } from './launches.js';

/** Device buffers for running plans on host data. They grow as needed, and serve one call at a time. */
export interface Workspace {
  /** Uploads the arrays, and runs the call. Its buffers get room for `capacity` items, so that later calls fit. */
  run(plan: Plan, facts: Facts, arrays: Partial<Arrays>, capacity?: number): Promise<void>;
  read(name: string, into: Uint32Array): Promise<void>;
  /** Frees the buffers, unless they total at most `keepBytes`. */
  release(keepBytes?: number): void;
}

export function createWorkspace(backend: RunnerBackend): Workspace {
  let ranges: Ranges = {};

  const reserve = async (name: string, size: number) => {
    if (size <= (ranges[name]?.size ?? 0)) return;
    ranges[name]?.buffer.destroy();
    delete ranges[name];
    const buffer = await backend.createBuffer(size, name === 'state' ? name : undefined);
    ranges[name] = { buffer, offset: 0, size };
  };
  const bufferOf = (name: string) => backend.checkBuffer(ranges[name]?.buffer, name);

  return {
    async run(plan, facts, arrays, capacity = facts.count) {
      const dispatches = dispatchesOf(plan, facts);
      // The count is known, so kernels for other counts need not be compiled.
      const pipelines = await Promise.all(
        dispatches.map(({ kernel }) => backend.compile(plan.kernels[kernel])),
      );
      for (const [name, { size, optional }] of Object.entries(plan.arguments)) {
        if (!optional || facts[`${name}.given`])
          await reserve(name, evaluate(size, { ...facts, count: capacity }));
      }
      await reserve('scratch', plan.scratchSize);
      await reserve('state', plan.stateSize);
      for (const [name, words] of Object.entries(arrays)) {
        if (words) await backend.write(bufferOf(name), words);
      }
      const encoder = backend.createEncoder();
      backend.record(
        encoder,
        dispatches.map((dispatch, i) => launchOf(dispatch, pipelines[i], ranges)),
      );
      await backend.submit(encoder);
    },
    read: (name, into) => backend.read(bufferOf(name), into),
    release(keepBytes = 0) {
      const held = Object.values(ranges);
      if (held.reduce((sum, { size }) => sum + size, 0) <= keepBytes) return;
      ranges = {};
      for (const { buffer } of held) buffer.destroy();
    },
  };
}
