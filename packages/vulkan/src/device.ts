import { checkOptionNames, refuse, show } from '@vrdx/core/internal';
import { describe } from './adapters.js';
import type { Adapter } from './addon.js';
import { type Buffers, createBuffers } from './buffers.js';
import { connect } from './connection.js';
import { createEncoders, type Encoders } from './encoders.js';
import { createPipelines, type Pipelines } from './pipelines.js';
import { createQuerySets } from './query-sets.js';
import { createDeviceQueue } from './queue.js';
import type { Device } from './types.js';

/** What a backend needs of a device besides its public methods. */
export interface DeviceParts {
  readonly adapter: Adapter;
  readonly buffers: Buffers;
  readonly encoders: Encoders;
  readonly pipelines: Pipelines;
}

const parts = new WeakMap<Device, DeviceParts>();

export function partsOf(device: Device): DeviceParts {
  return (
    parts.get(device) ??
    refuse('INVALID_ARGUMENT', `device is ${show(device)}; pass one from openDevice of @vrdx/vulkan`)
  );
}

export function createDevice(adapter: Adapter): Device {
  const info = describe(adapter);
  const connection = connect(adapter);
  const queue = createDeviceQueue(connection);
  const buffers = createBuffers(connection, queue, info.limits.bufferSize);
  const querySets = createQuerySets(connection, queue, adapter);
  const encoders = createEncoders(connection, queue, buffers, querySets);

  const device: Device = {
    info,
    // WebGPU's other fields are accepted, so that one descriptor serves both backends.
    createBuffer(descriptor) {
      checkOptionNames(descriptor, ['size', 'usage', 'label']);
      return buffers.create(descriptor.size);
    },
    createQuerySet(descriptor) {
      checkOptionNames(descriptor, ['count', 'type', 'label']);
      return querySets.create(descriptor.count);
    },
    createCommandEncoder: encoders.create,
    submit: encoders.submit,
    destroy: connection.destroy,
  };
  parts.set(device, { adapter, buffers, encoders, pipelines: createPipelines(connection, adapter) });
  return device;
}
