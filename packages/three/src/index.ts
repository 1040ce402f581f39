import { checkWhole, refuse, show } from '@vrdx/core/internal';
import { createSorter, type EncodeOptions, type Sorter, type SorterOptions } from '@vrdx/webgpu';
import { bufferOf, deviceOf, type StorageAttribute, type ThreeRenderer } from './internals.js';

export { type SorterOptions, VrdxError, type VrdxErrorCode } from '@vrdx/webgpu';

/** The options of a sorter's `encode`, with attributes in the place of buffers. */
export interface ThreeSortOptions extends Omit<EncodeOptions, 'keys' | 'values' | 'count'> {
  readonly keys: StorageAttribute;
  readonly values?: StorageAttribute;
  /** A number, or the u32 at `attribute.array[index]` as the GPU has it. */
  readonly count: number | { readonly attribute: StorageAttribute; readonly index: number };
}

export interface ThreeSorter extends Omit<Sorter, 'encode'> {
  /** Submits a sort, which sees every earlier `renderer.compute`, and which every later `render` sees. */
  sort(options: ThreeSortOptions): void;
}

function countOf(renderer: ThreeRenderer, count: ThreeSortOptions['count']): EncodeOptions['count'] {
  if (typeof count === 'number') return count;
  if (!count?.attribute) {
    refuse('INVALID_ARGUMENT', `count is ${show(count)}; pass a number, or { attribute, index }`);
  }
  const offset = 4 * checkWhole(count.index, 'count.index');
  return { buffer: bufferOf(renderer, count.attribute, 'count.attribute'), offset };
}

/** Makes a sorter on the device of a `WebGPURenderer`, which it initialises if need be. */
export async function createThreeSorter(
  renderer: ThreeRenderer,
  options: SorterOptions,
): Promise<ThreeSorter> {
  const device = await deviceOf(renderer);
  const { encode, ...members } = await createSorter(device, options);
  return {
    ...members,
    sort(given) {
      const { keys, values, count, ...rest } = given ?? {};
      const encoder = device.createCommandEncoder();
      encode(encoder, {
        ...rest,
        keys: bufferOf(renderer, keys, 'keys'),
        values: values === undefined ? undefined : bufferOf(renderer, values, 'values'),
        count: countOf(renderer, count),
      });
      device.queue.submit([encoder.finish()]);
    },
  };
}
