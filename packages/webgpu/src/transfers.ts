import { createQueue, type Queue, WHOLE_READ_BYTES } from '@vrdx/core/internal';
import { COPY_DST, COPY_SRC, MAP_READ, MAP_WRITE } from './flags.js';
import type { Guard } from './guard.js';

export interface Transfers {
  /** Keeps other work in order with the writes and reads. */
  readonly inOrder: Queue;
  write(buffer: GPUBuffer, data: ArrayBufferView, offset?: number): Promise<void>;
  read(buffer: GPUBuffer, into: ArrayBufferView, offset?: number): Promise<void>;
}

/** Up to here `writeBuffer` draws on memory that the implementation keeps. Above, it allocates each time. */
const DIRECT_WRITE_BYTES = 2 ** 20;
/**
 * The host's copy takes most of a transfer's time, and only one this large is sure to bypass the CPU's caches.
 * That gains more than smaller chunks do by overlapping with the GPU's copy.
 */
const CHUNK_BYTES = 2 ** 27;
/** The host fills one chunk while the GPU copies the other. */
const UPLOAD_CHUNKS = 2;

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  // A transferred array has no bytes, and its buffer takes no view.
  return byteLength ? new Uint8Array(buffer, byteOffset, byteLength) : new Uint8Array();
}

/**
 * Moves bytes through staging buffers that are kept between calls, because allocating and first touching
 * them costs several times the copy.
 */
export function createTransfers(device: GPUDevice, guard: Guard): Transfers {
  const uploads: GPUBuffer[] = [];
  const downloads: GPUBuffer[] = [];
  const release = () => {
    for (const buffer of [...uploads.splice(0), ...downloads.splice(0)]) buffer.destroy();
  };
  const inOrder = createQueue(release);

  const staging = (pool: GPUBuffer[], index: number, bytes: number): GPUBuffer => {
    if (pool[index]?.size >= bytes) return pool[index];
    pool[index]?.destroy();
    const usage = pool === uploads ? MAP_WRITE | COPY_SRC : MAP_READ | COPY_DST;
    pool[index] = device.createBuffer({
      label: 'vrdx staging',
      size: 2 ** Math.ceil(Math.log2(bytes)),
      usage,
    });
    return pool[index];
  };
  const copy = (from: GPUBuffer, fromOffset: number, to: GPUBuffer, toOffset: number, size: number) => {
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(from, fromOffset, to, toOffset, size);
    device.queue.submit([encoder.finish()]);
  };
  /** Cuts `bytes` into views of at most `size`, each with its offset. */
  const cut = (bytes: Uint8Array, size: number): [Uint8Array, number][] =>
    Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) => [
      bytes.subarray(i * size, (i + 1) * size),
      i * size,
    ]);
  const transfer = (task: () => Promise<void>) =>
    inOrder(() =>
      task().catch((error) => {
        // A staging buffer may be invalid or still mapped.
        release();
        throw error;
      }),
    );

  async function upload(buffer: GPUBuffer, bytes: Uint8Array, offset: number): Promise<void> {
    if (bytes.length <= DIRECT_WRITE_BYTES) {
      // Dawn in Node crashes on shared memory.
      const unshared = bytes.buffer instanceof ArrayBuffer ? bytes : bytes.slice();
      return guard.run('uploading', () => device.queue.writeBuffer(buffer, offset, unshared));
    }
    for (const [i, [chunk, start]] of cut(bytes, CHUNK_BYTES).entries()) {
      const slot = i % UPLOAD_CHUNKS;
      await guard.run('uploading', () =>
        staging(uploads, slot, chunk.length).mapAsync(MAP_WRITE, 0, chunk.length),
      );
      await guard.run('uploading', () => {
        new Uint8Array(uploads[slot].getMappedRange(0, chunk.length)).set(chunk);
        uploads[slot].unmap();
        copy(uploads[slot], 0, buffer, offset + start, chunk.length);
      });
    }
  }

  /** Copies to the host only once every chunk has arrived, so that a failure leaves `bytes` untouched. */
  async function download(buffer: GPUBuffer, bytes: Uint8Array, offset: number): Promise<void> {
    const chunks = cut(bytes, CHUNK_BYTES);
    await guard.run('reading back', () =>
      Promise.all(
        chunks.map(([{ length }, start], i) => {
          copy(buffer, offset + start, staging(downloads, i, length), 0, length);
          return downloads[i].mapAsync(MAP_READ, 0, length);
        }),
      ),
    );
    for (const [i, [chunk]] of chunks.entries()) {
      if (chunk.length) chunk.set(new Uint8Array(downloads[i].getMappedRange(0, chunk.length)));
      downloads[i].unmap();
    }
  }

  return {
    inOrder,
    write: (buffer, data, offset = 0) => transfer(async () => upload(buffer, bytesOf(data), offset)),
    read: (buffer, into, offset = 0) =>
      transfer(async () => {
        for (const [part, start] of cut(bytesOf(into), WHOLE_READ_BYTES)) {
          await download(buffer, part, offset + start);
        }
      }),
  };
}
