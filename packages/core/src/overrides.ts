import type { BackendOverrides } from './backend.js';
import type { Limits } from './device.js';

/** Emulated subgroups take one word of workgroup memory for each invocation. */
export function overrideLimits(real: Limits, overrides: BackendOverrides): Limits {
  const limits = { ...real, ...overrides.limits };
  const width = overrides.emulatedSubgroupSize;
  if (!width) return limits;
  const workgroupMemory = limits.workgroupMemory - 4 * limits.workgroupSize;
  return { ...limits, subgroups: { min: width, max: width }, workgroupMemory };
}
