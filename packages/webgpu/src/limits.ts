import type { DeviceInfo } from '@vrdx/core';
import { checkOptionNames, refuse, show } from '@vrdx/core/internal';

const WANTED_LIMITS = [
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxComputeInvocationsPerWorkgroup',
  'maxComputeWorkgroupSizeX',
  'maxComputeWorkgroupStorageSize',
  'maxComputeWorkgroupsPerDimension',
] as const;

export interface DeviceRequirements extends GPUDeviceDescriptor {
  requiredFeatures: GPUFeatureName[];
  requiredLimits: Record<string, number>;
}

/** For `adapter.requestDevice`: the caller's `own` descriptor, with all that makes the sort faster or larger. */
export function deviceRequirements(adapter: GPUAdapter, own: GPUDeviceDescriptor = {}): DeviceRequirements {
  if (!adapter?.limits) {
    refuse(
      'NO_DEVICE',
      `adapter is ${show(adapter)}; pass a GPUAdapter, and check that requestAdapter found one`,
    );
  }
  checkOptionNames(own, ['requiredFeatures', 'requiredLimits', 'label', 'defaultQueue']);
  const { requiredFeatures = [], requiredLimits = {} } = own;
  if (typeof requiredFeatures === 'string' || !(Symbol.iterator in Object(requiredFeatures))) {
    refuse('INVALID_OPTION', `requiredFeatures is ${show(requiredFeatures)}; pass a list of names`);
  }
  const features = new Set(requiredFeatures);
  if (adapter.features.has('subgroups')) features.add('subgroups');
  const limits = { ...requiredLimits } as Record<string, number>;
  // A limit above the adapter's stays, so that `requestDevice` refuses it.
  for (const name of WANTED_LIMITS) limits[name] = Math.max(limits[name] ?? 0, adapter.limits[name]);
  return { ...own, requiredFeatures: [...features], requiredLimits: limits };
}

/** An adapter that reports 0, nothing or nonsense may use any width that WebGPU allows. */
function subgroupRange({ subgroupMinSize: min = 0, subgroupMaxSize: max = 0 }: Partial<GPUAdapterInfo>) {
  const legal = [4, 8, 16, 32, 64, 128];
  return legal.includes(min) && legal.includes(max) && min <= max ? { min, max } : { min: 4, max: 128 };
}

export function describe(
  { limits, features }: Pick<GPUDevice, 'limits' | 'features'>,
  adapter: Partial<GPUAdapterInfo> = {},
  alignment = Math.max(16, limits.minStorageBufferOffsetAlignment, limits.minUniformBufferOffsetAlignment),
): DeviceInfo {
  const { vendor = '', architecture = '', device = '', description: driver = '' } = adapter;
  const hardware = !adapter.isFallbackAdapter && !/software|swiftshader|warp/.test(architecture);
  const real = {
    workgroupSize: Math.min(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX),
    workgroupMemory: limits.maxComputeWorkgroupStorageSize,
    workgroupsPerDimension: limits.maxComputeWorkgroupsPerDimension,
    // WGSL indexes with 32 bits, and some drivers form byte offsets with as many.
    bindingSize: Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize, 2 ** 32 - 4),
    bufferSize: limits.maxBufferSize,
    alignment,
    // WebGPU validates each indirect grid in a dispatch of its own, which costs as much as this many idle workgroups.
    ...(hardware && { directWorkgroups: 20_000 }),
    boundsChecked: true,
    subgroups: features.has('subgroups') ? subgroupRange(adapter) : undefined,
  };
  return {
    identity: { backend: 'webgpu', vendor, architecture, device, driver },
    limits: real,
    hardware,
    timestamps: features.has('timestamp-query'),
  };
}
