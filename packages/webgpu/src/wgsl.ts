import { type Limits, VrdxError } from '@vrdx/core';
import type { Kernel } from '@vrdx/core/internal';

export function kernelSource(
  _kernel: Kernel,
  _options: { subgroups?: Limits['subgroups']; emulatedSubgroupSize?: number },
): string {
  throw new VrdxError('UNSUPPORTED', 'The kernels are not written yet.');
}
