import type { Backend } from '../backend.js';
import { keyBytes, type SortRequest } from '../keys.js';
import type { Plan } from '../plan/types.js';
import { launchOf, type Ranges } from '../sorter/launches.js';

/** Device buffers for sorting host data. They grow as needed, and serve one sort at a time. */
export interface Workspace {
  /** Uploads the words of the keys and the values, and sorts them on the device. */
  sort(plan: Plan, request: SortRequest, keys: Uint32Array, values?: Uint32Array): Promise<void>;
  read(name: 'keys' | 'values', into: Uint32Array): Promise<void>;
  /** Frees the buffers, unless they total at most `keepBytes`. */
  release(keepBytes?: number): void;
}

export function createWorkspace(backend: Backend): Workspace {
  let ranges: Ranges = {};

  const reserve = async (name: keyof Ranges, size: number) => {
    if (size <= (ranges[name]?.size ?? 0)) return;
    ranges[name]?.buffer.destroy();
    delete ranges[name];
    const buffer = await backend.createBuffer(size, name === 'state' ? name : undefined);
    ranges[name] = { buffer, offset: 0, size };
  };
  const bufferOf = (name: 'keys' | 'values') => backend.checkBuffer(ranges[name]?.buffer, name);

  return {
    async sort(plan, { keyType, maxCount, values: valueMode }, keys, values) {
      const dispatches = plan.dispatches(keys.byteLength / keyBytes(keyType));
      // The count is known, so kernels for other counts need not be compiled.
      const pipelines = await Promise.all(
        dispatches.map(({ kernel }) => backend.compile(plan.kernels[kernel])),
      );
      await reserve('keys', maxCount * keyBytes(keyType));
      await reserve('values', valueMode === 'none' ? 0 : maxCount * 4);
      await reserve('scratch', plan.scratchSize);
      await reserve('state', plan.stateSize);
      await backend.write(bufferOf('keys'), keys);
      if (values) await backend.write(bufferOf('values'), values);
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
