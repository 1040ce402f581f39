import { createScanOn } from '@vrdx/core/internal';
import { type Context, casesOf, only } from '../case.js';
import { expectEqual } from '../expect.js';
import { type AnyRunner, type Counted, checkCall, everyWay, withRunner } from './call.js';
import { CHUNK_COUNTS, CHUNK_SHAPES, SMALL_CHUNKS, SMALL_TILE, totalsOf } from './totals.js';

interface Way {
  readonly inclusive?: boolean;
  readonly inPlace?: boolean;
  readonly workgroupSize?: number;
  readonly data?: Uint32Array;
}

export function checkScan(context: Context, scan: AnyRunner, counted: Counted, way: Way = {}): Promise<void> {
  const { random } = context;
  const { count, room } = counted;
  const { data = random.words(count), inPlace = random.below(2) === 1 } = way;
  let total = 0;
  const result = data.map((word) => {
    const before = total;
    total = (total + word) % 2 ** 32;
    return way.inclusive ? total : before;
  });
  return checkCall(context, scan, counted, {
    input: { room, data, result: inPlace ? result : [] },
    output: inPlace ? 'input' : { room, result },
    ...totalsOf(context, total, way.workgroupSize),
    ...(random.below(4) === 0 && { total: undefined }),
  });
}

export const scanCases = casesOf(
  'scan',
  {
    async 'tile boundaries'(context) {
      const maxCount = Math.max(...CHUNK_COUNTS);
      for (const inclusive of [false, true]) {
        await withRunner(
          createScanOn,
          context,
          { maxCount, inclusive, tuning: SMALL_CHUNKS },
          async (scan) => {
            for (const counted of everyWay(CHUNK_COUNTS, maxCount)) {
              await checkScan(context, scan, counted, { inclusive });
            }
          },
        );
      }
    },

    async 'one item at the edge of each tile'(context) {
      const count = 90 * SMALL_TILE;
      await withRunner(createScanOn, context, { maxCount: count, tuning: SMALL_CHUNKS }, async (scan) => {
        for (const edge of [0, SMALL_TILE - 1]) {
          const data = new Uint32Array(count).map((_, i) => (i % SMALL_TILE === edge ? i + 1 : 0));
          await checkScan(context, scan, { count, room: count }, { data });
        }
      });
    },

    async 'grids that cover the smallest and the largest totals'(context) {
      await withRunner(createScanOn, context, { maxCount: 1, tuning: SMALL_CHUNKS }, async (scan) => {
        for (const total of [0, 1, 64, 65, 65535, 65536, 65535 ** 2, 65535 ** 2 + 1, 0xffffffff]) {
          for (const workgroupSize of [1, 64]) {
            await checkScan(
              context,
              scan,
              { count: 1, room: 1 },
              { data: Uint32Array.of(total), workgroupSize },
            );
          }
        }
      });
    },

    async 'the default and extreme shapes'(context) {
      const maxCount = 30_001;
      for (const tuning of [{}, ...CHUNK_SHAPES]) {
        await withRunner(createScanOn, context, { maxCount, tuning }, async (scan) => {
          for (const counted of everyWay([777], maxCount)) await checkScan(context, scan, counted);
        });
      }
    },

    async 'at most two dispatches'(context) {
      const { backend } = context;
      const count = 100 * SMALL_TILE;
      await withRunner(createScanOn, context, { maxCount: count, tuning: SMALL_CHUNKS }, async (scan) => {
        for (const [items, kernels] of [[SMALL_TILE, 'sweep'] as const, [count, 'reduce,sweep'] as const]) {
          backend.take();
          await checkScan(context, scan, { count: items, room: items }, { workgroupSize: 0 });
          expectEqual(`${backend.take().launches.map(({ kernel }) => kernel.name)}`, kernels, 'what ran');
        }
      });
    },
  },
  only('int32-pairs'),
);
