import { isAnyArrayBuffer } from 'node:util/types';
import { checkWhole, refuse, show } from '@vrdx/core/internal';
import { ALIGNMENT } from './adapters.js';
import type { Range } from './command-list.js';
import type { Connection } from './connection.js';
import { CHUNK_BYTES, type Chunk, type DeviceQueue } from './queue.js';
import { createRegistry, type Lifetime } from './registry.js';
import type { DeviceBuffer } from './types.js';

export interface Buffers {
  create(size: number): DeviceBuffer;
  /** Throws unless the bytes lie in a live buffer of this device. `size` defaults to the rest of it. */
  rangeOf(buffer: unknown, name: string, offset?: number, size?: number): Range;
}

interface BufferState extends Lifetime {
  readonly id: number;
  readonly size: number;
}

/** In chunks from the start, because Node 20 has no byte view of more than 4 GiB. */
function chunksOf(data: unknown, name: string): { chunks: Chunk[]; size: number } {
  if (!ArrayBuffer.isView(data) && !isAnyArrayBuffer(data)) {
    refuse('INVALID_ARGUMENT', `${name} is ${show(data)}; pass a typed array, a DataView or an ArrayBuffer`);
  }
  try {
    const { buffer, byteOffset } = ArrayBuffer.isView(data) ? data : { buffer: data, byteOffset: 0 };
    const view = (start: number, size: number) => new Uint8Array(buffer, byteOffset + start, size);
    const total = data.byteLength;
    // A detached array looks empty, and only making a view of it tells.
    view(total, 0);
    const chunks = Array.from({ length: Math.ceil(total / CHUNK_BYTES) }, (_, i) => {
      const start = i * CHUNK_BYTES;
      const size = Math.min(CHUNK_BYTES, total - start);
      return { bytes: view(start, size), start, size };
    });
    return { chunks, size: total };
  } catch {
    return refuse(
      'INVALID_ARGUMENT',
      `The memory of ${name} was transferred or has shrunk; pass a live array`,
    );
  }
}

export function createBuffers(connection: Connection, queue: DeviceQueue, maxSize: number): Buffers {
  const registry = createRegistry<DeviceBuffer, BufferState>('createBuffer');
  const collected = new FinalizationRegistry<number>(queue.release);

  const rangeOf: Buffers['rangeOf'] = (buffer, name, offset = 0, wanted = undefined) => {
    connection.checkAlive();
    const { id, size: available } = registry.stateOf(buffer, name);
    checkWhole(offset, `The offset in ${name}`);
    const size = wanted === undefined ? Math.max(0, available - offset) : checkWhole(wanted, 'size');
    if (offset + size > available) {
      refuse(
        'BUFFER_TOO_SMALL',
        `${size} bytes from offset ${offset} do not fit ${name}, which has ${available}; use a larger buffer`,
      );
    }
    return [id, offset, size];
  };

  const create = (size: number): DeviceBuffer => {
    connection.checkAlive();
    if (checkWhole(size, 'size') > maxSize) {
      refuse('OUT_OF_MEMORY', `A buffer of ${size} bytes is over the device's limit of ${maxSize}; use less`);
    }
    // Vulkan has no empty buffers, and a kernel may load a whole vector at the end.
    const state: BufferState = { id: queue.allocate(Math.ceil((size || 1) / ALIGNMENT) * ALIGNMENT), size };
    const transfer = async (call: 'write' | 'read', array: unknown, name: string, offset?: number) => {
      const { chunks, size: length } = chunksOf(array, name);
      const [id, start] = rangeOf(buffer, 'the buffer', offset, length);
      await queue[call](id, start, chunks);
    };
    const buffer: DeviceBuffer = {
      size,
      write: (data, offset) => transfer('write', data, 'data', offset),
      read: (into, offset) => transfer('read', into, 'into', offset),
      destroy() {
        if (state.ended) return;
        state.ended = 'destroyed';
        collected.unregister(state);
        queue.release(state.id);
      },
    };
    collected.register(buffer, state.id, state);
    return registry.add(buffer, state);
  };

  return { create, rangeOf };
}
