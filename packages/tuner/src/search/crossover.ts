import type { Tuning } from '@vrdx/core';
import { keyBytes } from '@vrdx/core/internal';
import { Contest, type Session } from './contest.js';
import { Space } from './space.js';
import { bucketOf } from './workloads.js';

/** Where the adaptive sort may overtake the plain one. */
const [FEWEST, MOST] = [2 ** 16, 2 ** 23];

/**
 * One count shows only which algorithm is faster there. This halves or doubles it, within its bucket, towards the
 * count at which the other takes over, and moves `adaptiveFrom` where that wins by more than the noise.
 */
export async function placeCrossover(
  session: Session,
  { request }: Space,
  winner: Tuning,
  steps: number,
): Promise<Tuning> {
  const keyType = keyBytes(request.keyType) === 8 ? 'f64' : 'f32';
  const floats = new Space({ ...request, keyType }, session.lab.info.limits);
  const way = floats.way(winner);
  const { minCount, maxCount } = bucketOf(request.maxCount);
  let tuning = winner;
  for (let step = 1; step <= steps; step++) {
    const count = Math.floor(request.maxCount * 2 ** (way === 'adaptive' ? -step : step));
    const space =
      count >= Math.max(FEWEST, minCount - 1) && count <= Math.min(MOST, maxCount) && floats.at(count);
    if (!space) break;
    const adaptiveFrom = space.way(tuning) === 'adaptive' ? 2 * count : count;
    const moved: Tuning = { ...tuning, algorithm: 'adaptive', adaptiveFrom };
    if (space.way(moved) === space.way(tuning)) break;
    const [kept, other] = await Contest.run(session, space, 'log-normal', (contest) =>
      contest.compare([tuning, moved]),
    );
    if (other && other.ratio < kept.ratio * (1 - Math.hypot(kept.noise, other.noise))) tuning = moved;
    if (space.way(tuning) !== way) break;
  }
  return tuning;
}
