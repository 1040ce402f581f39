import type { KeyType, Tuning } from '@vrdx/core';
import { keyBytes } from '@vrdx/core/internal';
import type { Distribution } from '../measure/distributions.js';
import { Contest, MIN_NOISE, type Result, type Session } from './contest.js';
import { agree, PARTS, POLICY, Space, WRITES } from './space.js';

interface Input {
  readonly keyType: KeyType;
  readonly distribution: Distribution;
  readonly weight: number;
  /** No tuning may be slower than the default here. The other inputs only tell policies apart. */
  readonly guarded?: true;
}

/** By key bytes. Uniform keys come first, then depths with far outliers, and ids that repeat unevenly. */
const MIX: Record<4 | 8, readonly Input[]> = {
  4: [
    { keyType: 'u32', distribution: 'uniform', weight: 3, guarded: true },
    { keyType: 'f32', distribution: 'outliers', weight: 4, guarded: true },
    { keyType: 'u32', distribution: 'zipf', weight: 1, guarded: true },
    { keyType: 'u32', distribution: 'small-integers', weight: 1 },
  ],
  8: [
    { keyType: 'u64', distribution: 'uniform', weight: 3, guarded: true },
    { keyType: 'f64', distribution: 'outliers', weight: 3, guarded: true },
    { keyType: 'u64', distribution: 'zipf', weight: 2, guarded: true },
    { keyType: 'u64', distribution: 'timestamps', weight: 1 },
  ],
};

/** What a change of policy may cost on uniform keys, for gains on others. */
const UNIFORM_ALLOWANCE = 0.02;

/** A finalist's results, input by input. The choice is made on `first`, and confirmed on `second`. */
interface Entry {
  readonly tuning: Tuning;
  readonly first: Result[];
  readonly second: Result[];
}

const isSlower = ({ ratio, noise }: Result): boolean => ratio > 1 + noise;

/** The weighted geometric mean of the ratios, and its noise. */
function score(results: readonly Result[], mix: readonly Input[]): { ratio: number; noise: number } {
  const total = results.reduce((sum, _, i) => sum + mix[i].weight, 0);
  const share = (i: number): number => mix[i].weight / total;
  return {
    ratio: results.reduce((product, { ratio }, i) => product * ratio ** share(i), 1),
    noise: Math.max(MIN_NOISE, Math.hypot(...results.map(({ noise }, i) => noise * share(i)))),
  };
}

/** Measures the entries twice on one input, and returns those that are still in. */
async function heat(contest: Contest, entries: readonly Entry[], { guarded }: Input): Promise<Entry[]> {
  let remaining = [...entries];
  for (const round of ['first', 'second'] as const) {
    if (!remaining.length) break;
    const results = await contest.compare(remaining.map(({ tuning }) => tuning));
    remaining = remaining.filter((entry) => {
      const result = results.find(({ tuning }) => tuning === entry.tuning);
      if (result) entry[round].push(result);
      return result && !(guarded && isSlower(result));
    });
  }
  return remaining;
}

/**
 * Picks the finalist that does best on a mix of inputs, provided that a second measurement, which had no part
 * in the choice, shows it beating the default by more than the noise. Returns its result on uniform keys
 * from that measurement, or the default's.
 */
export async function judge(
  session: Session,
  uniform: Contest,
  finalists: readonly Tuning[],
): Promise<Result> {
  const { space } = uniform;
  const mix = MIX[keyBytes(space.request.keyType)];
  const keepsPolicy = ({ tuning }: Entry): boolean => agree(tuning, space.default, POLICY);
  const challengers = space
    .distinct([space.default, ...finalists])
    .slice(1)
    .map((tuning): Entry => ({ tuning: space.simplify(tuning), first: [], second: [] }));
  const contenders = (entries: readonly Entry[]): Entry[] => {
    const fastest = Math.min(...entries.map(({ first }) => first[0].ratio));
    return entries.filter(
      (entry) => keepsPolicy(entry) || entry.first[0].ratio <= fastest * (1 + UNIFORM_ALLOWANCE),
    );
  };

  // Each other input needs kernels of its own. Only a change of policy can gain there and not here.
  let entries = (await heat(uniform, challengers, mix[0])).filter(
    (entry) => !keepsPolicy(entry) || entry.first[0].ratio < 1 - MIN_NOISE,
  );
  for (const input of mix.slice(1)) {
    if (!input.guarded) {
      entries = contenders(entries);
      if (entries.every(keepsPolicy)) break;
    }
    if (!entries.length) break;
    const other = new Space({ ...space.request, keyType: input.keyType }, session.lab.info.limits);
    const tunings = [other.default, ...entries.map(({ tuning }) => tuning)];
    session.lab.prepare(tunings.map((tuning) => [other.request, tuning]));
    entries = await Contest.run(session, other, input.distribution, (contest) =>
      heat(contest, entries, input),
    );
  }

  // A policy, a way of writing or a size of parts also reaches inputs that were not tried, so a change must win by more than the noise.
  const handicapped = ({ tuning, first }: Entry): number => {
    const { ratio, noise } = score(first, mix);
    const changes = [POLICY, WRITES, PARTS].filter((names) => !agree(tuning, space.default, names));
    return ratio * (1 + noise) ** changes.length;
  };
  const [winner] = entries.toSorted((a, b) => handicapped(a) - handicapped(b));
  if (winner) {
    const { ratio, noise } = score(winner.second, mix);
    if (ratio < 1 - noise) return winner.second[0];
  }
  return (await uniform.compare([space.default]))[0];
}
