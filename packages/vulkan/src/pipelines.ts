import type { Limits } from '@vrdx/core';
import { type Kernel, kernelKey } from '@vrdx/core/internal';
import type { Adapter } from './addon.js';
import type { Connection } from './connection.js';
import { kernelModule } from './spirv.js';
import { subgroupPolicy } from './subgroups.js';

export interface ShaderModule {
  /** Valid SPIR-V, with a `main` whose only inputs are push constants. Drivers crash on anything else. */
  readonly code: Uint32Array;
  /** The value of each specialization constant, by id. */
  readonly constants: Uint32Array;
  /** Asks for full subgroups of the widths in `info.limits`. The largest must divide the workgroup size. */
  readonly usesSubgroups: boolean;
}

export interface Pipelines {
  create(module: ShaderModule): Promise<number>;
  /** Compiles each kernel once. */
  compile(kernel: Kernel, widths: Limits['subgroups'], emulated: boolean): Promise<number>;
}

export function createPipelines(connection: Connection, adapter: Adapter): Pipelines {
  const policy = subgroupPolicy(adapter);
  const cache = new Map<string, Promise<number>>();

  const create: Pipelines['create'] = async ({ code, constants, usesSubgroups }) => {
    const { flags = 0, pinned = 0 } = (usesSubgroups && policy) || {};
    return connection.compile(code, constants, flags, pinned);
  };

  return {
    create,
    async compile(kernel, widths, emulated) {
      connection.checkAlive();
      const subgroups = widths && { ...widths, emulated };
      const key = JSON.stringify([kernelKey(kernel), subgroups]);
      let compiled = cache.get(key);
      if (!compiled) {
        const usesSubgroups = kernel.usesSubgroups && !emulated;
        compiled = create({ ...kernelModule(kernel, adapter, subgroups), usesSubgroups });
        cache.set(key, compiled);
        compiled.catch(() => cache.delete(key));
      }
      return compiled;
    },
  };
}
