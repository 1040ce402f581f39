import { bindingsOf, type Kernel, kernelKey } from '@vrdx/core/internal';
import { COMPUTE_STAGE } from './flags.js';
import type { Guard } from './guard.js';
import { kernelSource, type SubgroupSource } from './wgsl.js';

export interface Pipeline {
  readonly pipeline: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
}

/** Returns a function that compiles each kernel once. */
export function createCompiler(
  device: GPUDevice,
  guard: Guard,
  subgroupSource: SubgroupSource,
): (kernel: Kernel) => Promise<Pipeline> {
  const cache = new Map<string, Promise<Pipeline>>();

  const build = async (kernel: Kernel): Promise<Pipeline> => {
    const label = `vrdx ${kernel.name}`;
    const accesses = bindingsOf(kernel.declaration, kernel.constants).map(([, { access }]) => access);
    const layout = device.createBindGroupLayout({
      entries: ['uniform', ...accesses].map((access, binding) => ({
        binding,
        visibility: COMPUTE_STAGE,
        buffer: { type: access === 'uniform' ? 'uniform' : 'storage' },
      })),
    });
    const pipeline = await device.createComputePipelineAsync({
      label,
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: {
        module: device.createShaderModule({ label, code: kernelSource(kernel, subgroupSource) }),
        entryPoint: 'main',
      },
    });
    return { pipeline, layout };
  };

  return async (kernel) => {
    guard.checkAlive();
    const key = kernelKey(kernel);
    let compiled = cache.get(key);
    if (!compiled) {
      compiled = guard.run(`compiling the ${kernel.name} kernel`, () => build(kernel), 'DRIVER_FAULT');
      cache.set(key, compiled);
      compiled.catch(() => cache.delete(key));
    }
    return compiled;
  };
}
