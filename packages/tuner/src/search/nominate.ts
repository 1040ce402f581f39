import type { Tuning } from '@vrdx/core';
import type { Contest } from './contest.js';
import { closeRace, type Effort, keysPerWorkgroup, nearestFirst, searchShapes } from './shapes.js';
import { agree, FINISH, graft, type Name, POLICY, type Space, TILE, WRITES } from './space.js';
import { bucketOf } from './workloads.js';

export interface Depth {
  readonly tiles: Effort;
  readonly finishes: Effort;
  /** How many of the plain sort's best tiles are tried again with the finish. */
  readonly retile: number;
  /** The parameters of the policy that are varied. */
  readonly policy: readonly Name[];
  /** How many policies of each algorithm reach the judge. */
  readonly policies: number;
  /** The parameters with whose every value each finalist reaches the judge. */
  readonly last: readonly Name[];
  /** The largest count to measure at. */
  readonly largest: number;
}

export const FULL: Depth = {
  tiles: { wave: 16, patience: Number.POSITIVE_INFINITY },
  finishes: { wave: 8, patience: 2 },
  retile: 8,
  policy: POLICY,
  policies: 3,
  // A way of writing can win on one key type and overrun the registers on another, which only the judge sees.
  last: WRITES,
  largest: 2 ** 25,
};
/** Compiles are most of its time, so it leaves out what needs another finish kernel, the dearest of all. */
export const QUICK: Depth = {
  tiles: { wave: 5, patience: 1 },
  finishes: { wave: 0, patience: 0 },
  retile: 0,
  policy: POLICY.filter((name) => name !== 'adaptiveFrom'),
  policies: 1,
  last: [],
  largest: 2 ** 24,
};

/** No change of shape makes up for being this much slower. */
const HOPELESS = 0.25;
/** The same for a ranking, beside another in a like shape. */
const HOPELESS_RANKING = 0.15;
/** The same for a first shape, which may be far from the best of its kind. */
const HOPELESS_AT_FIRST = 0.5;

export interface Nomination {
  /** Candidates for the judge, which has other inputs than uniform keys. */
  readonly finalists: readonly Tuning[];
  /** The tiles that were timed, each in the plain sort. */
  readonly tiles: readonly Tuning[];
  /** Tiles that were smaller than the winner and far slower. More keys only favour larger ones. */
  readonly outgrown: readonly Tuning[];
}

/** The plain sort with each tile, nearest to the default's first. */
function plainTiles(space: Space, outgrown: readonly Tuning[]): Tuning[] {
  const plain: Tuning = { ...space.default, algorithm: 'plain', singleUpTo: 0 };
  const tiles = space.vary(plain, TILE);
  const open = (tile: Tuning): boolean =>
    tile === tiles[0] || !outgrown.some((old) => agree(old, tile, TILE));
  return nearestFirst(tiles.filter(open), plain, TILE);
}

/** The first shape of each ranking. */
function probesOf(tiles: readonly Tuning[]): Tuning[] {
  return tiles.filter((tile) => tile === tiles.find(({ ranking }) => ranking === tile.ranking));
}

/** What a search is likely to try, in that order, if the default is near the best. */
export function likelyMoves(space: Space, depth: Depth): Tuning[] {
  const some = (shapes: readonly Tuning[], { wave, patience }: Effort) =>
    shapes.slice(0, 1 + wave * patience);
  const tiles = plainTiles(space, []);
  const ownTiles = tiles.filter(({ ranking }) => ranking === space.default.ranking);
  const finishes = nearestFirst(finishesFor(space, space.default), space.default, FINISH);
  return space.distinct([
    space.default,
    ...space.vary(space.default, depth.policy),
    ...probesOf(tiles),
    ...(space.uses(space.default, 'scatter') ? some(ownTiles, depth.tiles) : []),
    ...some(finishes, depth.finishes),
  ]);
}

/** One shape of each ranking shows whether its others deserve their compiles. */
async function hopefulTiles(contest: Contest, tiles: readonly Tuning[], deadline: number): Promise<Tuning[]> {
  const { space } = contest;
  const probes = probesOf(tiles);
  await contest.screen(probes, deadline);
  const timed = contest.leaders(probes);
  const single = !space.uses(space.default, 'scatter');
  if (single && timed.length && contest.ratio(timed[0]) > 1 + HOPELESS_AT_FIRST) return [];
  const losers = timed.slice(contest.leaders(probes, HOPELESS_RANKING).length);
  return tiles.filter((tile) => !losers.some(({ ranking }) => ranking === tile.ranking));
}

/** Measured below its bucket's usual size, a smaller finish could win and then not hold the usual keys. */
function finishesFor(space: Space, policy: Tuning): Tuning[] {
  const count = space.request.maxCount;
  const least = count < bucketOf(count).size ? keysPerWorkgroup(space.default, FINISH) : 0;
  return space
    .vary(policy, FINISH)
    .map((finish) => space.inForce(finish))
    .filter((finish) => space.uses(finish, 'finish') && keysPerWorkgroup(finish, FINISH) >= least);
}

/**
 * Searches on uniform keys, one group of parameters at a time: the policy, which can gain most for the fewest
 * compiles; the tile; the policy again; the finish; and the tile again.
 * `until(share)` is the deadline for that share of the workload's time.
 */
export async function nominate(
  contest: Contest,
  depth: Depth,
  outgrown: readonly Tuning[],
  until: (share: number) => number,
): Promise<Nomination> {
  const { space } = contest;
  const firstPolicies = space.vary(space.default, depth.policy);
  await contest.screen(firstPolicies, until(0.2));

  const allTiles = plainTiles(space, outgrown);
  const hopeful = await hopefulTiles(contest, allTiles, until(0.45));
  const bestTiles = await searchShapes(contest, hopeful, TILE, depth.tiles, until(0.45));
  const [bestTile = space.default] = bestTiles;
  const tiles = contest.leaders(allTiles);

  const hopefulPolicies = contest.leaders(firstPolicies, HOPELESS_AT_FIRST);
  const policies = hopefulPolicies.map((policy) => graft(policy, bestTile, TILE));
  await contest.screen(policies, until(0.6));
  // Where the time ran out, a policy goes on with the default's tile.
  const timed = policies.map((policy, i) => (contest.tried(policy) ? policy : hopefulPolicies[i]));
  const ranked = contest.leaders(timed, HOPELESS_AT_FIRST);
  const finishing = ranked.filter((policy) => space.uses(policy, 'finish')).slice(0, depth.policies);
  // Uniform keys flatter the adaptive sort, so the plain sort always has places of its own.
  const finalists = ranked.filter((policy) => !space.uses(policy, 'finish')).slice(0, depth.policies);
  // The default's policy is the likeliest to hold up on other keys.
  finalists.push(...bestTiles.slice(0, depth.policies).map((tile) => graft(space.default, tile, TILE)));

  if (finishing.length) {
    const finishes = finishesFor(space, finishing[0]);
    const [finish = finishing[0]] = await searchShapes(
      contest,
      finishes,
      FINISH,
      depth.finishes,
      until(0.75),
    );
    // The prefix passes have kernels of their own, whose register cliffs lie elsewhere.
    const again = contest.leaders(tiles, HOPELESS).slice(0, depth.retile);
    const retiled = space.distinct([finish, ...again.map((tile) => graft(finish, tile, TILE))]);
    await contest.screen(retiled, until(0.85));
    const [best = finish] = await closeRace(contest, retiled);
    finalists.push(...[space.default, ...finishing].map((policy) => graft(best, policy, POLICY)));
  }

  return {
    finalists: finalists.flatMap((finalist) => space.vary(finalist, depth.last)),
    tiles,
    outgrown: tiles.filter(
      (tile) =>
        keysPerWorkgroup(tile, TILE) < keysPerWorkgroup(bestTile, TILE) &&
        contest.ratio(tile) > contest.ratio(tiles[0]) * (1 + HOPELESS),
    ),
  };
}
