import type { Limits } from '@vrdx/core';

export const SMALL: Limits = {
  workgroupSize: 256,
  workgroupMemory: 2 ** 14,
  workgroupsPerDimension: 65_535,
  bindingSize: 2 ** 27,
  bufferSize: 2 ** 28,
  alignment: 256,
};
export const LARGE: Limits = {
  ...SMALL,
  workgroupSize: 1024,
  workgroupMemory: 48 * 1024,
  bindingSize: 2 ** 36,
  bufferSize: 2 ** 36,
  alignment: 16,
  subgroups: { min: 32, max: 32 },
};
export const DEVICES = [
  SMALL,
  LARGE,
  { ...SMALL, workgroupSize: 128, workgroupsPerDimension: 40 },
  { ...LARGE, workgroupMemory: 2 ** 15, subgroups: { min: 4, max: 128 } },
];
export const SEEDED = { seed: 7, numRuns: 200 };
