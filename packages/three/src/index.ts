import { checkWhole, refuse, show } from '@vrdx/core/internal';
import { createSorter, type EncodeOptions, type Sorter, type SorterOptions } from '@vrdx/webgpu';
import { bufferOf, deviceOf, isWidened, type StorageAttribute, type ThreeRenderer } from './internals.js';

export { type SorterOptions, VrdxError, type VrdxErrorCode } from '@vrdx/webgpu';

/** A number, or the u32 at `attribute.array[index]` as the GPU has it. */
type Count = number | { readonly attribute: StorageAttribute; readonly index: number };

/** The options of a sorter's `encode`, with attributes in the place of buffers. */
export interface ThreeSortOptions extends Pick<EncodeOptions, 'timestampWrites' | 'stageTimestamps'> {
  readonly keys: StorageAttribute;
  readonly values?: StorageAttribute;
  readonly count: Count;
  readonly segments?: StorageAttribute;
  readonly segmentCount?: Count;
  readonly scratch?: StorageAttribute;
}

export interface ThreeSorter extends Omit<Sorter, 'encode'> {
  /** Submits a sort, which sees every earlier `renderer.compute`, and which every later `render` sees. */
  sort(options: ThreeSortOptions): void;
}

function countOf(renderer: ThreeRenderer, count: Count, name: string): EncodeOptions['count'] {
  if (typeof count === 'number') return count;
  if (!count?.attribute) {
    refuse('INVALID_ARGUMENT', `${name} is ${show(count)}; pass a number, or { attribute, index }`);
  }
  const offset = 4 * checkWhole(count.index, `${name}.index`);
  return { buffer: bufferOf(renderer, count.attribute, `${name}.attribute`), offset };
}

/** Makes a sorter on the device of a `WebGPURenderer`, which it initialises if need be. */
export async function createThreeSorter(
  renderer: ThreeRenderer,
  options: SorterOptions,
): Promise<ThreeSorter> {
  const device = await deviceOf(renderer);
  const sorter = await createSorter(device, options);
  const { encode, ...members } = sorter;
  const narrow = options.keyType.endsWith('16');
  const optional = (attribute: unknown, name: string) =>
    attribute === undefined ? undefined : bufferOf(renderer, attribute, name);
  return {
    ...members,
    // With `quickStart`, a failed self-check can still change these.
    get tuning() {
      return sorter.tuning;
    },
    get tuningSource() {
      return sorter.tuningSource;
    },
    sort(given) {
      const { keys, values, count, segments, segmentCount, scratch, ...rest } = given ?? {};
      if (narrow && isWidened(keys)) {
        refuse(
          'INVALID_ARGUMENT',
          `three.js gives each item of keys 32 bits, and ${options.keyType} keys have 16; pack two in each word of a Uint32Array, or use a 32-bit keyType`,
        );
      }
      const encoder = device.createCommandEncoder();
      encode(encoder, {
        ...rest,
        keys: bufferOf(renderer, keys, 'keys'),
        values: optional(values, 'values'),
        count: countOf(renderer, count, 'count'),
        segments: optional(segments, 'segments'),
        segmentCount:
          segmentCount === undefined ? undefined : countOf(renderer, segmentCount, 'segmentCount'),
        scratch: optional(scratch, 'scratch'),
      });
      device.queue.submit([encoder.finish()]);
    },
  };
}
