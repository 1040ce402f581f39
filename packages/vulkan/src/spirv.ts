import { VrdxError } from '@vrdx/core';
import type { Kernel } from '@vrdx/core/internal';
import type { Adapter } from './addon.js';
import { MODULES } from './generated/spirv.js';

/** At more than 8 lanes, lavapipe's compiler overruns its stack on an address that each lane computes. */
function takesLaneAddresses({ driverName, subgroups }: Adapter): boolean {
  return driverName !== 'llvmpipe' || subgroups.max <= 8;
}

/** The kernel's SPIR-V, and the value of each specialization constant by id. */
export function kernelModule(
  kernel: Kernel,
  adapter: Adapter,
  subgroups: { min: number; max: number; emulated: boolean } | undefined,
): { code: Uint32Array; constants: Uint32Array } {
  const form = kernel.usesSubgroups ? (subgroups?.emulated ? 'emulated' : 'native') : 'plain';
  const module = MODULES[`${kernel.declaration.shaders.folder}/${kernel.name}`];
  if (!module) {
    throw new VrdxError('UNSUPPORTED', 'This build has no Vulkan kernels; install glslang and build again.');
  }
  const values: Kernel['constants'] = {
    ...kernel.constants,
    SUBGROUP_SIZE: subgroups?.max ?? 0,
    LANE_ADDRESSES: Number(takesLaneAddresses(adapter)),
  };
  return {
    code: new Uint32Array(Uint8Array.from(Buffer.from(module.forms[form], 'base64')).buffer),
    constants: Uint32Array.from(module.specialized, (name) => values[name]),
  };
}
