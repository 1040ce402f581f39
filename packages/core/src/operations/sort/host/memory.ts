// What the host-array functions keep for each device, and their turns on it.
import type { Backend } from '../../../backend.js';
import { VrdxError } from '../../../errors.js';
import type { KeyArray } from '../../../keys.js';
import { createQueue, type Queue } from '../../../queue.js';
import { createWorkspace, type Workspace } from '../../../run/workspace.js';

/** Up to this size, `Backend.read` either fills its target or leaves it untouched. */
export const WHOLE_READ_BYTES = 2 ** 28;
/** Larger device buffers are freed when their sort ends. 2^25 64-bit pairs fit. */
const KEPT_BYTES = 2 ** 30;

interface Host {
  readonly queue: Queue;
  readonly workspace: Workspace;
  /** Holds values until their keys have arrived too. Kept, because fresh pages cost more than the copy. */
  spare?: Uint32Array;
}

const hosts = new WeakMap<Backend, Host>();

export function hostOf(backend: Backend): Host {
  const host: Host = hosts.get(backend) ?? {
    workspace: createWorkspace(backend),
    queue: createQueue(() => {
      host.workspace.release();
      host.spare = undefined;
    }),
  };
  hosts.set(backend, host);
  return host;
}

export function wordsOf(array: KeyArray): Uint32Array {
  return new Uint32Array(array.buffer, array.byteOffset, array.byteLength / 4);
}

export function allocate(words: number): Uint32Array<ArrayBuffer> {
  try {
    return new Uint32Array(words);
  } catch (cause) {
    const message = `The host has no room for ${words * 4} more bytes; sort fewer keys at a time.`;
    throw new VrdxError('OUT_OF_MEMORY', message, { cause });
  }
}

/** Rounds up by at most an eighth, so that arrays of similar lengths share buffers. */
export function capacityFor(count: number): number {
  const step = 2 ** Math.max(0, Math.floor(Math.log2(count)) - 3);
  return Math.ceil(count / step) * step;
}

export function enqueue(backend: Backend, job: () => Promise<void>): Promise<void> {
  const { queue, workspace } = hostOf(backend);
  return queue(async () => {
    try {
      await job();
      workspace.release(KEPT_BYTES);
    } catch (error) {
      workspace.release();
      throw error;
    }
  });
}
