import { VrdxError } from '@vrdx/core';
import type { Kernel } from '@vrdx/core/internal';

export function kernelModule(
  _kernel: Kernel,
  _subgroups: { min: number; max: number; emulated: boolean } | undefined,
): { code: Uint32Array; constants: Uint32Array } {
  throw new VrdxError('UNSUPPORTED', 'The kernels are not written yet.');
}
