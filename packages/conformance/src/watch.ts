import type { Backend, Limits } from '@vrdx/core';
import type { DeviceBuffer, Kernel, Launch } from '@vrdx/core/internal';
import { expect } from './expect.js';

/** What a backend was asked to do, so that a case can assert which path ran. */
export interface Activity {
  readonly launches: (Launch & { readonly kernel: Kernel })[];
  readonly buffers: DeviceBuffer[];
  readonly states: DeviceBuffer[];
  recordings: number;
  submits: number;
}

export interface WatchedBackend extends Backend {
  /** The activity since the last call. */
  take(): Activity;
  /** The same device and pipelines, with lower limits. */
  lowered(limits: Partial<Limits>): WatchedBackend;
}

const nothing = (): Activity => ({ launches: [], buffers: [], states: [], recordings: 0, submits: 0 });

export function expectGridFits(grid: Iterable<number>, limits: Limits): void {
  const fits = Math.max(...grid) <= limits.workgroupsPerDimension;
  expect(fits, `a grid of ${[...grid].join(' x ')} exceeds ${limits.workgroupsPerDimension} per dimension`);
}

/** Also enforces `limits`, which the driver does not where they are lower than its own. */
export function watch(backend: Backend, limits: Limits = backend.info.limits): WatchedBackend {
  const kernels = new Map<unknown, Kernel>();
  let activity = nothing();
  return {
    ...backend,
    // The cases reach indirect dispatches with small inputs, which a GPU would dispatch directly.
    info: { ...backend.info, limits: { ...limits, directWorkgroups: undefined } },
    async createBuffer(size, role) {
      const buffer = await backend.createBuffer(size, role);
      (role === 'state' ? activity.states : activity.buffers).push(buffer);
      return buffer;
    },
    async compile(kernel) {
      const pipeline = await backend.compile(kernel);
      kernels.set(pipeline, kernel);
      return pipeline;
    },
    record(encoder, launches, timestamps) {
      activity.recordings++;
      for (const launch of launches) {
        if (!('buffer' in launch.workgroups)) expectGridFits(launch.workgroups, limits);
        for (const { size } of launch.bindings) {
          expect(size <= limits.bindingSize, `a binding of ${size} bytes exceeds ${limits.bindingSize}`);
        }
        activity.launches.push({ ...launch, kernel: kernels.get(launch.pipeline) as Kernel });
      }
      backend.record(encoder, launches, timestamps);
    },
    submit(encoder) {
      activity.submits++;
      return backend.submit(encoder);
    },
    take() {
      const taken = activity;
      activity = nothing();
      return taken;
    },
    lowered: (lower) => watch(backend, { ...limits, ...lower }),
  };
}
