import type { DeviceIdentity } from '@vrdx/core';
import { KERNEL_HASH, operationNamed } from '@vrdx/core/internal';

export const DEVICE: DeviceIdentity = {
  backend: 'webgpu',
  vendor: 'acme',
  architecture: 'one',
  device: 'Acme 100',
  driver: '1.0',
};

/** A valid profile with one entry, for 32-bit keys of any count. */
export function exampleProfile(
  device: Partial<DeviceIdentity> = {},
  tuning: object = { partitionDivision: 3 },
) {
  const evidence = { count: 65536, ms: 1, defaultMs: 1.25, spread: 0.01, timer: 'timestamps' };
  return {
    version: 1,
    kernels: KERNEL_HASH,
    device: { ...DEVICE, ...device },
    workloads: [{ keyBits: 32, values: false, minCount: 0, maxCount: 0xffffffff, tuning, evidence }],
  };
}

/** A valid entry of another operation, for any count. */
export function exampleOperation(operation = 'scan', variant = 'u32', tuning: object = { division: 3 }) {
  const { keyBits, values, ...sized } = exampleProfile().workloads[0];
  return { ...sized, operation, variant, kernels: operationNamed(operation)?.hash ?? 'unknown', tuning };
}
