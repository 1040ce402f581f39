/// <reference types="@webgpu/types" />
/// <reference types="node" />
// The one step in which the backends differ: making a pipeline from a probe.
import { brotliDecompressSync } from 'node:zlib';
import type { Backend } from '@vrdx/core';
import type { SubgroupFeature } from '../catalog.js';
import type { Probe } from './probes.js';
import { probeWgsl, type Sizes, specialization, type Variant, variantName } from './shaders.js';
import { SPIRV, SPIRV_RANGES } from './spirv.js';

type Features = Readonly<Partial<Record<SubgroupFeature | NonNullable<Probe['needs']>, boolean>>>;

export interface Driver {
  readonly features: Features;
  /** Why no form of the probe can run. */
  obstacle(probe: Probe): string | undefined;
  compile(probe: Probe, variant: Variant, sizes: Sizes): Promise<unknown>;
}

// The backends depend on this package, so their types cannot be imported.
interface WebgpuBackend extends Backend {
  readonly device: GPUDevice;
}

interface VulkanBackend extends Backend {
  readonly features: Features;
  createPipeline(module: {
    code: Uint32Array;
    constants: Uint32Array;
    usesSubgroups: boolean;
  }): Promise<unknown>;
}

const COMPUTE_STAGE = 4;

function webgpuDriver({ device }: WebgpuBackend): Driver {
  return {
    features: { subgroupVote: true, subgroupArithmetic: true, float16: device.features.has('shader-f16') },
    obstacle: (probe) => probe.buffers && 'WGSL has no arrays of buffers',
    async compile(probe, variant, sizes) {
      const code = probeWgsl(probe, variant, sizes);
      const layout = device.createBindGroupLayout({
        entries: (['uniform', 'read-only-storage', 'storage'] as const).map((type, binding) => ({
          binding,
          visibility: COMPUTE_STAGE,
          buffer: { type },
        })),
      });
      // Dawn prints an uncaptured error on stdout.
      device.pushErrorScope('validation');
      const module = device.createShaderModule({ code });
      const error = await device.popErrorScope();
      if (error) throw new Error(error.message);
      const pipeline = await device.createComputePipelineAsync({
        layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
        compute: { module },
      });
      return { pipeline, layout };
    },
  };
}

function vulkanDriver(backend: VulkanBackend): Driver {
  const words = new Uint32Array(Uint8Array.from(brotliDecompressSync(Buffer.from(SPIRV, 'base64'))).buffer);
  return {
    features: backend.features,
    obstacle(probe) {
      if (!words.length) return 'vrdx was built with VRDX_SKIP_VULKAN, and has no SPIR-V';
      if (probe.buffers && backend.info.identity.device.startsWith('SwiftShader')) {
        return 'SwiftShader crashes on a local array of buffer references';
      }
    },
    compile: (probe, variant, sizes) =>
      backend.createPipeline({
        code: words.slice(...SPIRV_RANGES[variantName(probe, variant)]),
        constants: specialization(sizes),
        usesSubgroups: !variant.emulated,
      }),
  };
}

export function driverOf(backend: Backend): Driver {
  return backend.info.identity.backend === 'webgpu'
    ? webgpuDriver(backend as WebgpuBackend)
    : vulkanDriver(backend as VulkanBackend);
}
