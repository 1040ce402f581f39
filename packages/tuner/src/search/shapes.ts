import type { Tuning } from '@vrdx/core';
import type { Contest } from './contest.js';
import type { ShapeNames } from './space.js';

export interface Effort {
  /** Shapes tried at a time. */
  readonly wave: number;
  /** The search ends after this many waves in a row that bring no new leader. */
  readonly patience: number;
}

/** A brief measurement cannot order shapes that are this close. */
const CLOSE = 0.08;
const MAX_CONTENDERS = 6;

export function keysPerWorkgroup(tuning: Tuning, [size, division]: ShapeNames): number {
  return Number(tuning[size]) * Number(tuning[division]);
}

export function nearestFirst(shapes: readonly Tuning[], centre: Tuning, names: ShapeNames): Tuning[] {
  const distance = (shape: Tuning): number =>
    Math.abs(Math.log(keysPerWorkgroup(shape, names) / keysPerWorkgroup(centre, names))) +
    Math.abs(Math.log(Number(shape[names[0]]) / Number(centre[names[0]])));
  return shapes.toSorted((a, b) => distance(a) - distance(b));
}

/**
 * Tries shapes in waves around the leader, so that a search that runs out of time has seen the likeliest.
 * Register cliffs make good shapes neighbours of bad ones: a full search has the patience to try them all.
 * Returns the contenders, fastest first.
 */
export async function searchShapes(
  contest: Contest,
  shapes: readonly Tuning[],
  names: ShapeNames,
  { wave, patience }: Effort,
  deadline: number,
): Promise<Tuning[]> {
  const leader = (): Tuning => contest.leaders(shapes)[0] ?? shapes[0];
  for (let idle = 0; idle < patience; ) {
    const before = leader();
    const untried = shapes.filter((shape) => !contest.tried(shape));
    const next = nearestFirst(untried, before, names).slice(0, wave);
    await contest.screen(next, deadline);
    if (!next.some((shape) => contest.tried(shape))) break;
    idle = leader() === before ? idle + 1 : 0;
  }
  return closeRace(contest, shapes);
}

/** Of tunings that were screened, measures the leaders with care. Returns them, fastest first. */
export async function closeRace(contest: Contest, tunings: readonly Tuning[]): Promise<Tuning[]> {
  const contenders = contest.leaders(tunings, CLOSE).slice(0, MAX_CONTENDERS);
  if (contenders.length > 1) await contest.compare(contenders);
  return contest.leaders(contenders);
}
