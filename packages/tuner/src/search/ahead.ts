import type { Kernel } from '@vrdx/core/internal';

/** Compiles kernels before they are needed, on threads that would otherwise be idle. */
export interface Ahead {
  /** Replaces what is still waiting. The kernels are drawn one by one, as compiles end. */
  queue(kernels: Iterable<Kernel>): void;
  /** No further kernel takes the place of a compile that the search is waiting for. */
  yieldTo<T>(needed: Promise<T>): Promise<T>;
}

/** Backends compile in the order asked, so more than `width` at once would delay the kernels that are needed. */
export function compileAhead(compile: (kernel: Kernel) => Promise<unknown>, width: number): Ahead {
  let waiting: Iterator<Kernel> = [].values();
  let running = 0;

  const track = (work: Promise<unknown>): void => {
    running++;
    // A failure is reported when the candidate itself is compiled.
    work.then(end, end);
  };
  const fill = (): void => {
    while (running < width) {
      const { done, value } = waiting.next();
      if (done) return;
      track(compile(value));
    }
  };
  const end = (): void => {
    running--;
    fill();
  };

  return {
    queue(kernels) {
      waiting = kernels[Symbol.iterator]();
      fill();
    },
    yieldTo(needed) {
      track(needed);
      return needed;
    },
  };
}
