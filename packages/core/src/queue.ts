declare function setTimeout(callback: () => void, ms: number): { unref?(): void };
declare function clearTimeout(timer: unknown): void;

const IDLE_MS = 20_000;

export type Queue = <T>(task: () => T | Promise<T>) => Promise<T>;

/**
 * Runs tasks one at a time, so that they can share memory. `onIdle` frees that memory once no task has come
 * for a while.
 */
export function createQueue(onIdle: () => void): Queue {
  let last: Promise<unknown> = Promise.resolve();
  let timer: ReturnType<typeof setTimeout> | undefined;
  return (task) => {
    clearTimeout(timer);
    const result = last.then(task);
    const settle = () => {
      if (last !== settled) return;
      timer = setTimeout(onIdle, IDLE_MS);
      timer.unref?.();
    };
    const settled = result.then(settle, settle);
    last = settled;
    return result;
  };
}
