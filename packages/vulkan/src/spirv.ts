import { VrdxError } from '@vrdx/core';
import type { Kernel } from '@vrdx/core/internal';
import { MODULES, SPECIALIZED } from './generated/spirv.js';

/** The kernel's SPIR-V, and the value of each specialization constant by id. */
export function kernelModule(
  kernel: Kernel,
  subgroups: { min: number; max: number; emulated: boolean } | undefined,
): { code: Uint32Array; constants: Uint32Array } {
  const form = kernel.usesSubgroups ? (subgroups?.emulated ? 'emulated' : 'native') : 'plain';
  const encoded = MODULES[`${kernel.name} ${form}`];
  if (!encoded) {
    throw new VrdxError('UNSUPPORTED', 'This build has no Vulkan kernels; install glslang and build again.');
  }
  const values: Kernel['constants'] = { ...kernel.constants, SUBGROUP_SIZE: subgroups?.max ?? 0 };
  return {
    code: new Uint32Array(Uint8Array.from(Buffer.from(encoded, 'base64')).buffer),
    constants: Uint32Array.from(SPECIALIZED, (name) => values[name] ?? 0),
  };
}
