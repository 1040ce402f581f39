// Times TypedArray.prototype.sort, which would freeze the page for seconds.
import type { KeyArray } from '@vrdx/webgpu';

/** A browser's clock is coarse, so short sorts are repeated for this long. */
const LEAST_MS = 100;

export interface BuiltInResult {
  readonly ms: number;
  readonly sorted: KeyArray;
}

self.onmessage = ({ data: keys }: MessageEvent<KeyArray>) => {
  let [spent, sorts] = [0, 0];
  let sorted: KeyArray;
  do {
    sorted = keys.slice();
    const start = performance.now();
    sorted.sort();
    spent += performance.now() - start;
    sorts++;
  } while (spent < LEAST_MS);
  postMessage({ ms: spent / sorts, sorted } satisfies BuiltInResult, { transfer: [sorted.buffer] });
};
