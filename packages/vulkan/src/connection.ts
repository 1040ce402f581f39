import type { VrdxError } from '@vrdx/core';
import { refuse } from '@vrdx/core/internal';
import { type Adapter, fromAddon, type NativeDevice } from './addon.js';
import { openPipelineCache } from './pipeline-cache.js';

/** The life of a native device: its errors, its loss and its end. */
export interface Connection {
  /** Throws if the device was destroyed or lost. New work must pass it. */
  checkAlive(): void;
  /** Keeps a destroyed device open until the task settles, so that it can still `call` and `submit`. */
  track<T>(doing: string, task: Promise<T>): Promise<T>;
  call<T>(doing: string, work: (native: NativeDevice) => T): T;
  compile(...source: Parameters<NativeDevice['startPipeline']>): Promise<number>;
  /** Submits at once. Resolves to the timestamps, in ticks, when the work is done. */
  submit(commands: readonly number[]): Promise<BigUint64Array>;
  /** Never throws. */
  releaseBuffer(buffer: number): void;
  /** Refuses new work, and closes the device once the old is done. */
  destroy(): void;
}

const SAVE_DELAY_MS = 2000;

/** A driver crashes if the process unloads it in mid-work, so each device is closed first. */
const closers = new Set<WeakRef<() => void>>();
const collected = new FinalizationRegistry<WeakRef<() => void>>((closer) => closers.delete(closer));

function closeAll(): void {
  for (const closer of closers) closer.deref()?.();
}

function closeOnExit(close: () => void): void {
  if (!process.listeners('exit').includes(closeAll)) process.on('exit', closeAll);
  const closer = new WeakRef(close);
  closers.add(closer);
  collected.register(close, closer);
}

export function connect(adapter: Adapter): Connection {
  const { data, save } = openPipelineCache(adapter);
  let native: NativeDevice;
  try {
    native = adapter.open(data);
  } catch (error) {
    throw fromAddon(error, `opening ${adapter.name}`);
  }

  let state: 'open' | 'destroyed' | 'closed' = 'open';
  let lost: VrdxError | undefined;
  let tasks = 0;
  // Each kind is awaited one at a time, so that a device takes at most two of Node's pool threads.
  let lastSubmission: Promise<unknown> = Promise.resolve();
  let lastPipeline: Promise<unknown> = Promise.resolve();
  let saveTimer: NodeJS.Timeout | undefined;

  const saveCache = (): void => {
    if (saveTimer && !lost && state !== 'closed') save(native.cacheData);
    clearTimeout(saveTimer);
    saveTimer = undefined;
  };
  const saveSoon = (): void => {
    clearTimeout(saveTimer);
    saveTimer = setTimeout(saveCache, SAVE_DELAY_MS).unref();
  };
  const close = (): void => {
    saveCache();
    state = 'closed';
    native.close();
  };
  closeOnExit(close);

  const failure = (cause: unknown, doing: string): VrdxError => {
    const error = fromAddon(cause, doing);
    if (error.code === 'DEVICE_LOST') lost ??= error;
    return error;
  };
  const checkAlive = (): void => {
    if (state !== 'open') refuse('DESTROYED', 'This device was destroyed; open another');
    if (lost) throw lost;
  };
  const call: Connection['call'] = (doing, work) => {
    if (lost) throw lost;
    try {
      return work(native);
    } catch (error) {
      throw failure(error, doing);
    }
  };
  const track: Connection['track'] = async (doing, task) => {
    tasks++;
    try {
      return await task;
    } catch (error) {
      throw failure(error, doing);
    } finally {
      if (--tasks === 0 && state === 'destroyed') close();
    }
  };
  // Whatever made a wait fail, nothing is known of the work any more.
  const wait = (): Promise<BigUint64Array> =>
    native
      .waitForSubmission()
      .catch(({ message }: Error) => Promise.reject({ code: 'DEVICE_LOST', message }));

  return {
    checkAlive,
    track,
    call,
    compile(...source) {
      checkAlive();
      call('compiling a kernel', () => native.startPipeline(...source));
      const compiled = lastPipeline.then(native.waitForPipeline);
      lastPipeline = compiled.then(saveSoon, () => {});
      return track('compiling a kernel', compiled);
    },
    submit(commands) {
      call('submitting', () => native.submit(new Float64Array(commands)));
      const done = track('waiting for the GPU', lastSubmission.then(wait));
      // A loss is reported by every later call, so a caller need not await this one.
      done.catch(() => {});
      lastSubmission = done;
      return done;
    },
    releaseBuffer(buffer) {
      if (state !== 'closed') native.releaseBuffer(buffer);
    },
    destroy() {
      if (state !== 'open') return;
      state = 'destroyed';
      if (!tasks) close();
    },
  };
}
