import type { Tuning } from '@vrdx/core';
import type { Contest } from './contest.js';
import { type Effort, keysPerWorkgroup, nearestFirst, searchShapes } from './shapes.js';
import { agree, FINISH, graft, POLICY, TILE } from './space.js';

export interface Depth {
  readonly tiles: Effort;
  readonly finishes: Effort;
  /** How many of the best tiles, and of the best policies, go on to the next stage. */
  readonly keep: number;
}

export const FULL: Depth = {
  tiles: { wave: 16, patience: Number.POSITIVE_INFINITY },
  finishes: { wave: 8, patience: 2 },
  keep: 3,
};
export const QUICK: Depth = { tiles: { wave: 4, patience: 1 }, finishes: { wave: 3, patience: 1 }, keep: 1 };

/** No change of shape makes up for being this much slower. */
const HOPELESS = 0.25;

export interface Nomination {
  /** Candidates for the judge, which has other inputs than uniform keys. */
  readonly finalists: readonly Tuning[];
  /** The tiles that were timed, each in the plain sort. */
  readonly tiles: readonly Tuning[];
  /** Tiles that were smaller than the winner and far slower. More keys only favour larger ones. */
  readonly outgrown: readonly Tuning[];
}

/** One shape of each ranking shows whether its others deserve their compiles. */
async function contendingRankings(contest: Contest, tiles: Tuning[], deadline: number): Promise<Tuning[]> {
  const near = nearestFirst(tiles, contest.space.default, TILE);
  const probes = near.filter((tile) => tile === near.find(({ ranking }) => ranking === tile.ranking));
  await contest.screen(probes, deadline);
  const contending = contest.leaders(probes, HOPELESS);
  const losers = contest.leaders(probes).filter((probe) => !contending.includes(probe));
  return near.filter((tile) => !losers.some(({ ranking }) => ranking === tile.ranking));
}

/** The best finish for the fastest policy that has one, unless that policy is far behind. */
async function bestFinish(
  contest: Contest,
  policies: readonly Tuning[],
  effort: Effort,
  deadline: number,
): Promise<Tuning | undefined> {
  const { space } = contest;
  const user = contest.leaders(policies, HOPELESS).find((policy) => space.uses(policy, FINISH));
  if (!user) return;
  return (await searchShapes(contest, space.vary(user, FINISH), FINISH, effort, deadline))[0];
}

/**
 * Searches on uniform keys, one group of parameters at a time: the tile, the policy, the finish, and then
 * the best of each together. `until(share)` is the deadline for that share of the workload's time.
 */
export async function nominate(
  contest: Contest,
  depth: Depth,
  outgrown: readonly Tuning[],
  until: (share: number) => number,
): Promise<Nomination> {
  const { space } = contest;
  const plain: Tuning = { ...space.default, algorithm: 'plain', singleUpTo: 0 };
  const allTiles = space.vary(plain, TILE).filter((tile) => !outgrown.some((old) => agree(old, tile, TILE)));
  const hopeful = await contendingRankings(contest, allTiles, until(0.45));
  const bestTiles = await searchShapes(contest, hopeful, TILE, depth.tiles, until(0.45));
  const [bestTile = space.default] = bestTiles;

  const tiled = graft(space.default, bestTile, TILE);
  const policies = space.vary(tiled, POLICY);
  await contest.screen(policies, until(0.6));
  const finish = (await bestFinish(contest, policies, depth.finishes, until(0.75))) ?? tiled;

  // Uniform keys flatter the adaptive sort, so the plain sort always has its own places.
  const bestPolicies = [...new Set(policies.map(({ algorithm }) => algorithm))].flatMap((algorithm) => {
    const own = policies.filter((policy) => policy.algorithm === algorithm);
    return contest.leaders(own).slice(0, depth.keep + 1);
  });
  const combined = contest
    .leaders(bestPolicies, HOPELESS)
    .flatMap((policy) =>
      [bestTile, ...bestTiles.slice(1, depth.keep)].map((tile) =>
        graft(graft(policy, tile, TILE), finish, FINISH),
      ),
    );
  await contest.screen(combined, until(0.8));
  // Each policy goes on with its best tile alone.
  const ranked = contest.leaders(combined);
  const champions = ranked.filter(
    (tuning) => tuning === ranked.find((other) => agree(other, tuning, POLICY)),
  );

  // These keep the default's policy, which is the likeliest to hold up on other keys.
  const cautious = bestTiles.slice(0, depth.keep).map((tile) => graft(space.default, tile, TILE));
  const tiles = contest.leaders(allTiles);
  return {
    finalists: [graft(tiled, finish, FINISH), ...cautious, ...champions],
    tiles,
    outgrown: tiles.filter(
      (tile) =>
        keysPerWorkgroup(tile, TILE) < keysPerWorkgroup(bestTile, TILE) &&
        contest.ratio(tile) > contest.ratio(tiles[0]) * (1 + HOPELESS),
    ),
  };
}
