import type { Backend } from '@vrdx/core';
import type { BackendOverrides } from '@vrdx/core/internal';
import type { Shape } from '../case.js';

/** A device, and the way to present it to the suite. It is plain data, so that it can go to a worker. */
export interface Setup {
  readonly backend: 'webgpu' | 'vulkan';
  readonly device?: string;
  /** WebGPU's default limits, and no subgroups. */
  readonly defaultLimits?: boolean;
  /** Hides them, reports a range of widths, or emulates one width. */
  readonly subgroups?: 'none' | 'range' | number;
  /** Runs the `hardware` cases on a software driver too. */
  readonly asHardware?: boolean;
  /** Ends the process with the device still open. */
  readonly leaveOpen?: boolean;
  readonly shape?: Partial<Shape>;
  readonly seed?: string;
}

function overridesOf({ subgroups }: Setup): BackendOverrides | undefined {
  if (typeof subgroups === 'number') return { emulatedSubgroupSize: subgroups };
  return subgroups && { limits: { subgroups: subgroups === 'none' ? undefined : { min: 4, max: 32 } } };
}

export async function open(setup: Setup): Promise<{ backend: Backend; close(): void }> {
  const overrides = overridesOf(setup);
  if (setup.backend === 'vulkan') {
    const [{ openDevice }, { backendOf }] = await Promise.all([
      import('@vrdx/vulkan'),
      import('@vrdx/vulkan/backend'),
    ]);
    const device = await openDevice({ device: setup.device });
    return { backend: backendOf(device, overrides), close: () => device.destroy() };
  }
  const [{ openDevice }, { backendOf }] = await Promise.all([
    import('@vrdx/webgpu/node'),
    import('@vrdx/webgpu/backend'),
  ]);
  const device = await openDevice({ device: setup.device, defaults: setup.defaultLimits });
  return { backend: backendOf(device, overrides), close: () => device.destroy() };
}
