import { createCompactorOn } from '@vrdx/core/internal';
import { type Context, casesOf, only } from '../case.js';
import { type AnyRunner, type Counted, checkCall, everyWay, withRunner } from './call.js';
import { CHUNK_COUNTS, CHUNK_SHAPES, SMALL_CHUNKS, SMALL_TILE, totalsOf } from './totals.js';

type Keeps = (position: number) => boolean;

export function checkCompaction(
  context: Context,
  compactor: AnyRunner,
  counted: Counted,
  keeps: Keeps = () => context.random.below(2) === 1,
): Promise<void> {
  const { random } = context;
  const { count, room } = counted;
  // Any one bit makes a flag.
  const flags = new Uint32Array(count).map((_, i) => (keeps(i) ? 1 << random.word() : 0));
  const kept = flags.map((_, i) => i).filter((i) => flags[i] !== 0);
  const along = random.pick(['nothing', 'keys', 'flags']);
  const keys = along === 'flags' ? flags : random.words(count);
  return checkCall(context, compactor, counted, {
    flags: { room, data: flags },
    indices: { room, result: kept },
    ...totalsOf(context, kept.length),
    ...(along !== 'nothing' && {
      keys: along === 'flags' ? along : { room, data: keys },
      outputKeys: { room, result: kept.map((i) => keys[i]) },
    }),
  });
}

export const compactionCases = casesOf(
  'compaction',
  {
    async 'tile boundaries'(context) {
      const maxCount = Math.max(...CHUNK_COUNTS);
      await withRunner(createCompactorOn, context, { maxCount, tuning: SMALL_CHUNKS }, async (compactor) => {
        for (const counted of everyWay(CHUNK_COUNTS, maxCount))
          await checkCompaction(context, compactor, counted);
      });
    },

    async 'none, all, sparse and runs, in the default and extreme shapes'(context) {
      const maxCount = 20_001;
      const patterns: Keeps[] = [
        () => false,
        () => true,
        () => context.random.below(300) === 0,
        (i) => i % SMALL_TILE === SMALL_TILE - 1,
        (i) => i === maxCount - 1,
        (i) => i % 9000 > 4500,
      ];
      for (const tuning of [{}, SMALL_CHUNKS, ...CHUNK_SHAPES]) {
        await withRunner(createCompactorOn, context, { maxCount, tuning }, async (compactor) => {
          for (const keeps of patterns) {
            for (const counted of everyWay([777], maxCount)) {
              await checkCompaction(context, compactor, counted, keeps);
            }
          }
        });
      }
    },
  },
  only('int32-pairs'),
);
