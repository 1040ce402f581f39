import type { Tuning } from '@vrdx/core';
import { LARGEST_ADAPTIVE } from '@vrdx/core/internal';
import { type Contest, MIN_NOISE } from './contest.js';
import { closeRace, type Effort, keysPerWorkgroup, nearestFirst, searchShapes } from './shapes.js';
import {
  agree,
  FINISH,
  graft,
  type Name,
  PARTS,
  POLICY,
  type Space,
  TILE,
  type Way,
  WRITES,
} from './space.js';
import { bucketOf } from './workloads.js';

export interface Depth {
  readonly tiles: Effort;
  /** For the tiles of the algorithm that is behind. */
  readonly rivalTiles: Effort;
  readonly finishes: Effort;
  /** The parameters of the policy that are varied. */
  readonly policy: readonly Name[];
  /** How many tiles of each algorithm, and policies of the plain one, reach the judge. */
  readonly places: number;
  /** The parameters with whose every value each finalist reaches the judge. */
  readonly last: readonly Name[];
  /** How many other counts may be timed to place `adaptiveFrom`. */
  readonly crossovers: number;
  /** The largest count to measure at. */
  readonly largest: number;
}

export const FULL: Depth = {
  tiles: { wave: 16, patience: Number.POSITIVE_INFINITY },
  rivalTiles: { wave: 8, patience: 1 },
  finishes: { wave: 8, patience: 2 },
  policy: POLICY,
  places: 3,
  // A way of writing can win on one key type and overrun the registers on another, which only the judge sees.
  last: WRITES,
  crossovers: 2,
  largest: 2 ** 25,
};
/** Compiles are most of its time, so it leaves out what needs another finish kernel, the dearest of all. */
export const QUICK: Depth = {
  tiles: { wave: 5, patience: 1 },
  rivalTiles: { wave: 0, patience: 0 },
  finishes: { wave: 0, patience: 0 },
  policy: POLICY.filter((name) => name !== 'adaptiveFrom'),
  places: 1,
  last: [],
  crossovers: 0,
  largest: 2 ** 24,
};

/** No change of shape makes up for being this much slower. */
const HOPELESS = 0.25;
/** The same for a ranking, beside another in a like shape. */
const HOPELESS_RANKING = 0.15;
/** The same for a first shape, which may be far from the best of its kind. */
const HOPELESS_AT_FIRST = 0.5;
/** The default's algorithm gets the longer search, unless it is this far behind the other. */
const CLEARLY_BEHIND = 0.05;

export interface Nomination {
  /** Candidates for the judge, which has other inputs than uniform keys. */
  readonly finalists: readonly Tuning[];
  /** The tiles that were timed in the leading algorithm. */
  readonly tiles: readonly Tuning[];
  /** Tiles that were smaller than the winner and far slower. More keys only favour larger ones. */
  readonly outgrown: readonly Tuning[];
}

/** The policy with each tile that leaves it its way of sorting, nearest to its own first. */
function tilesFor(space: Space, policy: Tuning, outgrown: readonly Tuning[]): Tuning[] {
  const tiles = space.vary(space.lean(policy), TILE).filter((tile) => space.way(tile) === space.way(policy));
  const open = (tile: Tuning): boolean =>
    tile === tiles[0] || !outgrown.some((old) => agree(old, tile, TILE));
  return nearestFirst(tiles.filter(open), policy, TILE);
}

/** The same with each finish. One that would change the way of larger counts in the bucket is left out. */
function finishesFor(space: Space, policy: Tuning): Tuning[] {
  const count = space.request.maxCount;
  const { size, maxCount } = bucketOf(count);
  const larger = [size, Math.min(maxCount, LARGEST_ADAPTIVE)].flatMap((other) =>
    other > count ? (space.at(other) ?? []) : [],
  );
  const base = space.lean(policy);
  const keepsWay = (finish: Tuning) => (each: Space) =>
    each.way(base) !== space.way(policy) || each.way(finish) === each.way(base);
  const finishes = space.vary(base, FINISH).map((finish) => space.inForce(finish));
  return nearestFirst(
    finishes.filter((finish) => [space, ...larger].every(keepsWay(finish))),
    policy,
    FINISH,
  );
}

/** The first shape of each ranking. */
function probesOf(tiles: readonly Tuning[]): Tuning[] {
  return tiles.filter((tile) => tile === tiles.find(({ ranking }) => ranking === tile.ranking));
}

/** What a search is likely to try, in that order, if the default is near the best. */
export function likelyMoves(space: Space, depth: Depth): Tuning[] {
  const some = (shapes: readonly Tuning[], { wave, patience }: Effort) =>
    shapes.slice(0, 1 + wave * patience);
  const way = space.way(space.default);
  const tiles = way === 'single' ? [] : tilesFor(space, space.default, []);
  const ownTiles = tiles.filter(({ ranking }) => ranking === space.default.ranking);
  return space.distinct([
    space.default,
    ...space.vary(space.default, depth.policy),
    ...probesOf(tiles),
    ...some(ownTiles, depth.tiles),
    ...(way === 'plain' ? [] : some(finishesFor(space, space.default), depth.finishes)),
  ]);
}

/** One shape of each ranking shows whether its others deserve their compiles. Returns the best, fastest first. */
async function searchTiles(
  contest: Contest,
  tiles: readonly Tuning[],
  effort: Effort,
  deadline: number,
): Promise<Tuning[]> {
  const probes = probesOf(tiles);
  if (effort.wave) await contest.screen(probes, deadline);
  const losers = contest.leaders(probes).slice(contest.leaders(probes, HOPELESS_RANKING).length);
  const hopeful = tiles.filter((tile) => !losers.some(({ ranking }) => ranking === tile.ranking));
  return searchShapes(contest, hopeful, TILE, effort, deadline);
}

/** The policy; with the best finish; and with the best size of parts too, where those gain. */
async function searchFinish(
  contest: Contest,
  policy: Tuning,
  depth: Depth,
  deadline: number,
): Promise<Tuning[]> {
  const { space } = contest;
  const finishes = finishesFor(space, policy);
  const [shape = policy] = await searchShapes(contest, finishes, FINISH, depth.finishes, deadline);
  const parts = space.vary(shape, PARTS);
  // These need no compile.
  if (parts.length > 1) await contest.screen(parts, Number.POSITIVE_INFINITY);
  const [best = shape] = await closeRace(contest, parts);
  const gains = (each: Tuning): boolean => contest.ratio(each) < contest.ratio(policy) * (1 - MIN_NOISE);
  return [policy, ...[shape, best].filter(gains).map((each) => graft(each, policy, POLICY))];
}

/**
 * Searches on uniform keys, one group of parameters at a time: the policy, which can gain most for the fewest
 * compiles; the tile of each algorithm, whose kernels have their register cliffs in different places; the finish;
 * and the parts. `until(share)` is the deadline for that share of the workload's time.
 */
export async function nominate(
  contest: Contest,
  depth: Depth,
  outgrown: readonly Tuning[],
  until: (share: number) => number,
): Promise<Nomination> {
  const { space } = contest;
  const allPolicies = space.vary(space.default, depth.policy);
  await contest.screen(allPolicies, until(0.15));
  const policiesOf = (way: Way, margin?: number): Tuning[] =>
    contest.leaders(allPolicies, margin).filter((policy) => space.way(policy) === way);
  const handicapped = (policy: Tuning): number =>
    contest.ratio(policy) * (space.way(policy) === space.way(space.default) ? 1 : 1 + CLEARLY_BEHIND);
  const [leader, rival] = (['adaptive', 'plain'] as const)
    .flatMap((way) => policiesOf(way).slice(0, 1))
    .sort((a, b) => handicapped(a) - handicapped(b));

  const finalists: Tuning[] = [];
  const finishing = policiesOf('single', HOPELESS_AT_FIRST);
  const tryTiles = async (policy: Tuning, tiles: Tuning[], effort: Effort, deadline: number) => {
    const best = await searchTiles(contest, tiles, effort, deadline);
    const [bestTile = policy] = best;
    const way = space.way(policy) as Way;
    // The default's policy is the likeliest to hold up on other keys.
    const likeliest = way === space.way(space.default) ? space.default : policy;
    finalists.push(
      ...best.slice(0, depth.places).map((tile) => graft(likeliest, tile, TILE)),
      ...policiesOf(way, HOPELESS_AT_FIRST)
        .slice(0, depth.places)
        .map((each) => graft(each, bestTile, TILE)),
    );
    if (way === 'adaptive') finishing.push(graft(policy, bestTile, TILE));
  };
  const leaderTiles = leader ? tilesFor(space, leader, outgrown) : [];
  if (contest.leaders(allPolicies, HOPELESS_AT_FIRST).includes(leader)) {
    await tryTiles(leader, leaderTiles, depth.tiles, until(0.45));
  }
  if (contest.leaders(allPolicies, HOPELESS).includes(rival)) {
    await tryTiles(rival, tilesFor(space, rival, outgrown), depth.rivalTiles, until(0.55));
  }
  for (const policy of finishing)
    finalists.push(...(await searchFinish(contest, policy, depth, until(0.75))));

  const tiles = contest.leaders(leaderTiles);
  return {
    finalists: finalists.flatMap((finalist) => space.vary(finalist, depth.last)),
    tiles,
    outgrown: tiles.filter(
      (tile) =>
        keysPerWorkgroup(tile, TILE) < keysPerWorkgroup(tiles[0], TILE) &&
        contest.ratio(tile) > contest.ratio(tiles[0]) * (1 + HOPELESS),
    ),
  };
}
