import { deviceRequirements } from '@vrdx/webgpu';
import { expect, test } from 'vitest';

const limits = {
  maxBufferSize: 2 ** 31,
  maxStorageBufferBindingSize: 2 ** 30,
  maxComputeInvocationsPerWorkgroup: 1024,
  maxComputeWorkgroupSizeX: 512,
  maxComputeWorkgroupStorageSize: 32768,
  maxComputeWorkgroupsPerDimension: 65535,
};
const adapter = { limits, features: new Set(['subgroups', 'shader-f16']) };

test("the caller's features, limits and label are kept, and their descriptor is left alone", () => {
  const own = {
    label: 'mine',
    requiredFeatures: ['shader-f16'],
    requiredLimits: { maxBindGroups: 6, maxBufferSize: 2 ** 28, maxComputeWorkgroupSizeX: undefined },
  };
  const before = structuredClone(own);
  expect(deviceRequirements(adapter, own)).toEqual({
    label: 'mine',
    requiredFeatures: ['shader-f16', 'subgroups'],
    requiredLimits: { ...limits, maxBindGroups: 6 },
  });
  expect(own).toEqual(before);
});

test("what the adapter lacks is asked for only if it is the caller's wish", () => {
  const plain = { limits, features: new Set() };
  expect(deviceRequirements(plain)).toEqual({ requiredFeatures: [], requiredLimits: limits });
  const own = { requiredFeatures: ['subgroups'], requiredLimits: { maxBufferSize: 2 ** 40 } };
  expect(deviceRequirements(plain, own)).toMatchObject(own);
});

test('features may be any iterable, and none is listed twice', () => {
  const { requiredFeatures } = deviceRequirements(adapter, { requiredFeatures: adapter.features });
  expect(requiredFeatures).toEqual(['subgroups', 'shader-f16']);
});

test.for([
  [{ features: [] }, /no option 'features'/],
  [{ requiredFeatures: 'shader-f16' }, /list of names/],
  [{ requiredFeatures: null }, /list of names/],
  [['shader-f16'], /pass an object/],
])('%j is refused', ([own, message]) => {
  expect(() => deviceRequirements(adapter, own)).toThrow(message);
});
