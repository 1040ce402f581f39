import { createQueue, refuse, WHOLE_READ_BYTES } from '@vrdx/core/internal';
import { clearCommand, copyCommand } from './command-list.js';
import type { Connection } from './connection.js';

/** Everything here takes effect in the order of the calls. Buffers are the addon's numbers. */
export interface DeviceQueue {
  /** The buffer is zeroed before its first use. */
  allocate(size: number): number;
  release(buffer: number): void;
  /** Settles when the bytes have been taken from the chunks. */
  write(buffer: number, offset: number, chunks: readonly Chunk[]): Promise<void>;
  read(buffer: number, offset: number, chunks: readonly Chunk[]): Promise<void>;
  /** Settles when the work is done, after `onDone` has had its timestamps. */
  submit(commands: readonly number[], onDone?: (ticks: BigUint64Array) => void): Promise<void>;
}

/** A part of the caller's array. `bytes` becomes empty if the array is transferred or shrinks. */
export interface Chunk {
  readonly bytes: Uint8Array;
  readonly start: number;
  readonly size: number;
}

export const CHUNK_BYTES = 2 ** 24;
/** The host fills one staging buffer while the GPU copies from the others. */
const UPLOAD_SLOTS = 3;
const DOWNLOAD_SLOTS = WHOLE_READ_BYTES / CHUNK_BYTES;
const SMALLEST_SLOT = 2 ** 16;

interface Slot {
  readonly buffer: number;
  readonly size: number;
  /** The last upload from it. */
  busy?: Promise<unknown>;
}

function checkAttached(chunks: readonly Chunk[]): void {
  if (chunks.some(({ bytes, size }) => bytes.length !== size)) {
    refuse(
      'INVALID_ARGUMENT',
      'An array was transferred or has shrunk during its copy; await the copy first',
    );
  }
}

export function createDeviceQueue(connection: Connection): DeviceQueue {
  // Staging memory is kept between calls, because pinning it costs several times the copy.
  const slots = new Map<number, Slot>();
  const serially = createQueue(() => {
    for (const { buffer } of slots.values()) connection.releaseBuffer(buffer);
    slots.clear();
  });
  const uncleared = new Map<number, number>();
  let waiting = 0;
  let uploads = 0;

  const inOrder = <T>(task: () => T | Promise<T>): Promise<T> => {
    waiting++;
    const done = serially(async () => {
      try {
        return await task();
      } finally {
        waiting--;
      }
    });
    return connection.track('running its queue', done);
  };
  const create = (size: number, onHost: boolean): number =>
    connection.call(`allocating ${size} bytes`, (native) => native.createBuffer(size, onHost));
  const slotOf = (index: number, needed: number): Slot => {
    const old = slots.get(index);
    if (old && old.size >= needed) return old;
    const size = Math.max(SMALLEST_SLOT, 2 ** Math.ceil(Math.log2(needed)));
    const slot = { buffer: create(size, true), size };
    slots.set(index, slot);
    if (old) connection.releaseBuffer(old.buffer);
    return slot;
  };
  const submitNow = (commands: readonly number[]): Promise<BigUint64Array> => {
    const clears = [...uncleared].flatMap(([buffer, size]) => clearCommand([buffer, 0, size]));
    const done = connection.submit(clears.concat(commands));
    uncleared.clear();
    return done;
  };

  async function upload(buffer: number, offset: number, chunks: readonly Chunk[]): Promise<void> {
    for (const chunk of chunks) {
      const { bytes, start, size } = chunk;
      const slot = slotOf(uploads++ % UPLOAD_SLOTS, size);
      await slot.busy;
      checkAttached([chunk]);
      connection.call('writing', (native) => native.copyIn(slot.buffer, bytes));
      slot.busy = submitNow(copyCommand([slot.buffer, 0, size], [buffer, offset + start, size]));
    }
  }

  /** Copies to the host only once every chunk has arrived, so that a failure leaves them all untouched. */
  async function download(buffer: number, offset: number, chunks: readonly Chunk[]): Promise<void> {
    const staging = chunks.map(({ size }, i) => slotOf(i, size).buffer);
    await submitNow(
      chunks.flatMap(({ start, size }, i) =>
        copyCommand([buffer, offset + start, size], [staging[i], 0, size]),
      ),
    );
    checkAttached(chunks);
    connection.call('reading', (native) => {
      for (const [i, { bytes }] of chunks.entries()) native.copyOut(staging[i], bytes);
    });
  }

  return {
    allocate(size) {
      const buffer = create(size, false);
      uncleared.set(buffer, size);
      return buffer;
    },
    release(buffer) {
      const release = (): void => {
        uncleared.delete(buffer);
        connection.releaseBuffer(buffer);
      };
      // At once where possible, so that the next allocation can have the memory.
      if (waiting) inOrder(release);
      else release();
    },
    write: (buffer, offset, chunks) => inOrder(() => upload(buffer, offset, chunks)),
    read: (buffer, offset, chunks) =>
      inOrder(async () => {
        for (let first = 0; first < chunks.length; first += DOWNLOAD_SLOTS) {
          await download(buffer, offset, chunks.slice(first, first + DOWNLOAD_SLOTS));
        }
      }),
    async submit(commands, onDone) {
      // In an object, so that the queue moves on while the GPU works.
      const { done } = await inOrder(() => ({ done: submitNow(commands).then(onDone) }));
      await done;
    },
  };
}
