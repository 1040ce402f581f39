import type { Profile, Tuning } from '@vrdx/core';
import { type ProfileWorkload, resolveTuning, type Search } from '@vrdx/core/internal';
import { Contest, type Session } from './contest.js';
import { placeCrossover } from './crossover.js';
import { judge } from './judge.js';
import type { Lab } from './lab.js';
import { type Depth, nominate } from './nominate.js';
import { agree, NAMES, requestFor, Space } from './space.js';
import { bucketOf, LAST_COUNT, type Workload } from './workloads.js';

export interface Tuned {
  readonly entry: ProfileWorkload;
  readonly search: Search;
  /** Tiles that larger counts need not try. */
  readonly outgrown: readonly Tuning[];
  readonly drift: number;
  readonly cutShort: boolean;
}

export function spaceOf({ info }: Lab, { keyBits, values, count }: Workload): Space {
  return new Space(requestFor(`u${keyBits}`, values, count), info.limits);
}

/** What the device runs today, so that a quick search cannot undo a full one, and what the hints would run. */
export function knownTunings(lab: Lab, { request }: Space, hints: readonly Profile[]): Tuning[] {
  return [undefined, ...hints].map(
    (profile) => resolveTuning(lab, request, lab.info.limits, { profile }).tuning,
  );
}

/** Further digits are noise, and profiles are for people to read. */
const rounded = (value: number): number => Number(value.toPrecision(4));

export function tuneWorkload(
  session: Session,
  workload: Workload,
  depth: Depth,
  outgrown: readonly Tuning[],
  deadline: number,
): Promise<Tuned> {
  const { lab } = session;
  const { keyBits, values, count } = workload;
  const space = spaceOf(lab, workload);
  const known = knownTunings(lab, space, session.hints);
  lab.prepare([space.default, ...known].map((tuning) => [space.request, tuning]));
  return Contest.run(session, space, 'uniform', async (contest) => {
    const start = lab.now();
    const nomination = await nominate(
      contest,
      depth,
      outgrown,
      (share) => start + share * (deadline - start),
    );
    const winner = await judge(session, contest, [...known, ...nomination.finalists]);
    const { timing, control } = winner;
    // Its kernels are mostly compiled by now, so it is left out only where the judge has overrun by far.
    const late = lab.now() - start > 2 * (deadline - start);
    const tuning = await placeCrossover(session, space, winner.tuning, late ? 0 : depth.crossovers);

    const { minCount, maxCount: end } = bucketOf(count);
    // The default's shapes grow with the count, so an entry that only repeats them would slow larger sorts down.
    const repeats = end === LAST_COUNT && agree(tuning, space.default, NAMES);
    const maxCount = repeats ? count : end;
    const evidence = {
      count,
      ms: rounded(timing.median),
      defaultMs: rounded(control.median),
      spread: Number(Math.max(timing.spread, control.spread).toFixed(4)),
      timer: timing.timer,
    };
    const samples = nomination.tiles.map((tile) => ({
      ranking: tile.ranking,
      workgroupSize: tile.workgroupSize,
      partitionDivision: tile.partitionDivision,
      ms: rounded(contest.ratio(tile) * control.median),
    }));
    return {
      entry: { keyBits, values, minCount, maxCount, tuning: { ...tuning }, evidence },
      search: { ...workload, samples },
      outgrown: [...outgrown, ...nomination.outgrown],
      drift: contest.drift,
      cutShort: contest.cutShort,
    };
  });
}
