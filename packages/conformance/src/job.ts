import type { EncodeOptions, KeyArray, Sorter, SorterOptions } from '@vrdx/core';
import type { Context } from './case.js';
import { expectWords } from './expect.js';
import { gather, indicesOf, referenceOrder, wordsOf } from './reference.js';
import { Region } from './region.js';

export interface Input {
  readonly keys: KeyArray;
  /** Puts this count in a GPU buffer. It is `keys.length`, or more where it is to be clamped. */
  readonly gpuCount?: number;
  /** Gives the sort buffers with no offset and not a byte to spare, in place of guard words. */
  readonly tight?: boolean;
  /** Decides the expected result only: the caller puts them in a buffer. */
  readonly segments?: Uint32Array;
}

/** One input in GPU buffers, and the check of its result. */
export interface Job {
  readonly options: EncodeOptions;
  restore(): Promise<void>;
  /** Compares the keys and values with the reference's, and everything around them with what was written. */
  verify(): Promise<void>;
  /** Compares everything with what was written. */
  verifyUntouched(): Promise<void>;
  destroy(): void;
}

const TAIL = 1024;

export async function createJob(
  { backend, random }: Pick<Context, 'backend' | 'random'>,
  sorter: Pick<Sorter, 'storageRequirements'>,
  request: SorterOptions,
  { keys, gpuCount, tight, segments }: Input,
): Promise<Job> {
  const { alignment, size: scratchSize } = sorter.storageRequirements;
  const region = (size: number, data?: Uint32Array, step = alignment): Promise<Region> => {
    const offset = tight ? 0 : step * (1 + random.below((3 * alignment) / step));
    return Region.create(backend, random, { offset, size, tail: tight ? 0 : TAIL }, data);
  };
  const room = gpuCount === undefined ? keys.length : request.maxCount;
  const carried = request.values === 'u32' ? random.words(keys.length) : undefined;
  const [keyRegion, valueRegion, countRegion, scratchRegion] = await Promise.all([
    region(room * keys.BYTES_PER_ELEMENT, wordsOf(keys)),
    (request.values ?? 'none') === 'none' ? undefined : region(room * 4, carried),
    gpuCount === undefined ? undefined : region(4, Uint32Array.of(gpuCount), 4),
    request.scratch === 'caller' ? region(scratchSize) : undefined,
  ]);
  const regions = [keyRegion, valueRegion, countRegion, scratchRegion].filter((each) => each !== undefined);

  const order = referenceOrder(keys, { ...request, segments });
  const sortedKeys = request.keepKeys ? wordsOf(keys) : gather(keys, order);
  const sortedValues = carried ? gather(carried, order) : indicesOf(order, request);
  return {
    options: {
      keys: keyRegion.place,
      count: countRegion?.place ?? keys.length,
      ...(valueRegion && { values: valueRegion.place }),
      ...(scratchRegion && { scratch: scratchRegion.place }),
    },
    async restore() {
      await Promise.all([keyRegion.restore(), valueRegion?.restore()]);
    },
    async verify() {
      const [foundKeys, foundValues] = await Promise.all([
        keyRegion.read(sortedKeys.length, 'keys'),
        valueRegion?.read(keys.length, 'values'),
        countRegion?.read(0, 'count'),
        scratchRegion?.read(scratchSize / 4, 'scratch'),
      ]);
      expectWords(foundKeys, sortedKeys, 'keys', keys.BYTES_PER_ELEMENT / 4);
      if (foundValues) expectWords(foundValues, sortedValues, 'values');
    },
    async verifyUntouched() {
      await Promise.all(regions.map((each) => each.read(0, 'start of a range that nothing was to touch')));
    },
    destroy() {
      for (const { buffer } of regions) buffer.destroy();
    },
  };
}
