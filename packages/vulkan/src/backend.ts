import { type Backend, type BackendOverrides, overrideLimits } from '@vrdx/core/internal';
import { profilesFor } from '@vrdx/profiles';
import { describe } from './adapters.js';
import type { Features } from './addon.js';
import { partsOf } from './device.js';
import type { ShaderModule } from './pipelines.js';
import { type OptionalOperations, optionalOperations } from './subgroups.js';
import type { CommandEncoder, Device, DeviceBuffer, QuerySet } from './types.js';

export interface VulkanBackend extends Backend<DeviceBuffer, CommandEncoder, QuerySet, number> {
  readonly device: Device;
  /** For `vrdx doctor`. Not a public interface. */
  readonly features: Features & OptionalOperations;
  /** For `vrdx doctor`: a pipeline for `record` from any SPIR-V. Not a public interface. */
  createPipeline(module: ShaderModule): Promise<number>;
}

function createBackend(device: Device, overrides: BackendOverrides = {}): VulkanBackend {
  const { adapter, buffers, encoders, pipelines } = partsOf(device);
  const real = describe(adapter);
  const info = { ...real, limits: overrideLimits(real.limits, overrides) };
  return {
    device,
    info,
    profiles: profilesFor(info.identity),
    features: { ...adapter.features, ...optionalOperations(adapter) },
    createPipeline: pipelines.create,
    compile: (kernel) => pipelines.compile(kernel, info.limits.subgroups, !!overrides.emulatedSubgroupSize),
    createBuffer: async (size) => buffers.create(size),
    checkBuffer(value, name) {
      buffers.rangeOf(value, name);
      return value as DeviceBuffer;
    },
    write: (buffer, data, offset) => buffer.write(data, offset),
    read: (buffer, into, offset) => buffer.read(into, offset),
    createEncoder: encoders.create,
    checkEncoder: encoders.check,
    copy: (encoder, from, to) =>
      encoder.copyBufferToBuffer(from.buffer, from.offset, to.buffer, to.offset, from.size),
    record: encoders.record,
    submit: encoders.submit,
    createQuerySet: (count) => device.createQuerySet({ count }),
    readTimestamps: (querySet) => querySet.read(),
  };
}

const backends = new WeakMap<Device, VulkanBackend>();

/** The device as `@vrdx/tuner` takes it. With no overrides, the same object each time. */
export function backendOf(device: Device, overrides?: BackendOverrides): VulkanBackend {
  const backend = (!overrides && backends.get(device)) || createBackend(device, overrides);
  if (!overrides) backends.set(device, backend);
  return backend;
}
