import { createGathererOn } from '@vrdx/core/internal';
import { type Context, casesOf, only } from '../case.js';
import { expect } from '../expect.js';
import { around } from '../paths.js';
import { type AnyRunner, type Counted, checkCall, everyWay, withRunner } from './call.js';

export const SMALL_TILES = { workgroupSize: 32, division: 2 };

/** A few indices lie past the source, and some of those would wrap into it as a byte offset. */
export function checkGather(
  context: Context,
  gatherer: AnyRunner,
  counted: Counted,
  stride: number,
  sourceCount = 50,
): Promise<void> {
  const { random } = context;
  const { count, room } = counted;
  const width = stride / 4;
  // With all but a word of one more item, which must not be read.
  const source = random.words((sourceCount + 1) * width - 1);
  const past = [sourceCount, sourceCount + 1, 2 ** 28, 2 ** 30, 2 ** 31, 0xffffffff];
  const indices = new Uint32Array(count).map(() =>
    random.below(8) ? random.below(sourceCount) : random.pick(past),
  );
  const result = new Uint32Array(count * width);
  indices.forEach((index, i) => {
    if (index < sourceCount) result.set(source.subarray(index * width, (index + 1) * width), i * width);
  });
  return checkCall(context, gatherer, counted, {
    source: { room: source.length, data: source, fields: { size: source.byteLength } },
    indices: { room, data: indices },
    output: { room: room * width, result },
  });
}

export const gatherCases = casesOf(
  'gather',
  {
    async 'tile boundaries'(context) {
      const maxCount = 200;
      for (const stride of [4, 12, 16, 48]) {
        await withRunner(
          createGathererOn,
          context,
          { maxCount, stride, tuning: SMALL_TILES },
          async (gatherer) => {
            for (const counted of everyWay(around(1, 16, 64, 128), maxCount)) {
              await checkGather(context, gatherer, counted, stride);
            }
          },
        );
      }
    },

    async 'the default shape, and items larger than a tile'(context) {
      for (const [stride, maxCount] of [
        [8, 5000],
        [48, 5000],
        [20_004, 9],
        [40_000, 9],
      ]) {
        await withRunner(createGathererOn, context, { maxCount, stride }, async (gatherer) => {
          for (const counted of everyWay([3], maxCount))
            await checkGather(context, gatherer, counted, stride, 7);
        });
      }
    },

    async 'a source of no items or one'(context) {
      for (const stride of [4, 48]) {
        await withRunner(
          createGathererOn,
          context,
          { maxCount: 70, stride, tuning: SMALL_TILES },
          async (gatherer) => {
            for (const sourceCount of [0, 1]) {
              for (const counted of everyWay([5], 70))
                await checkGather(context, gatherer, counted, stride, sourceCount);
            }
          },
        );
      }
    },

    async 'a small GPU count in a large gatherer'(context) {
      const maxCount = 1100 * 64;
      await withRunner(
        createGathererOn,
        context,
        { maxCount, stride: 4, tuning: SMALL_TILES },
        async (gatherer) => {
          for (const count of [0, 65, maxCount]) {
            await checkGather(context, gatherer, { count, gpuCount: count, room: maxCount }, 4);
            const last = context.backend.take().launches.at(-1);
            expect(last && 'buffer' in last.workgroups, 'the dispatch was not indirect');
          }
        },
      );
    },
  },
  only('int32-pairs'),
);
