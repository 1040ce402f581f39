import { type Profile, type Tuning, VrdxError } from '@vrdx/core';
import type { Distribution } from '../measure/distributions.js';
import { type MeasureOptions, summarize, type Timing } from '../measure/timing.js';
import type { Subject } from '../measure/workload.js';
import type { Lab, Rig } from './lab.js';
import type { Space } from './space.js';

/** What a search runs on, and whom it tells. */
export interface Session {
  readonly lab: Lab;
  readonly hints: readonly Profile[];
  /** Called between steps. Throws if the search was cancelled. */
  checkpoint(): void;
  drop(tuning: Tuning, reason: string): void;
}

/** A tuning's time beside the default's, which runs in every round as the control. */
export interface Result {
  readonly tuning: Tuning;
  /** The median of the rounds' ratios to the control. A change of clock between rounds cancels in it. */
  readonly ratio: number;
  /** How far `ratio` can be off by chance. */
  readonly noise: number;
  readonly timing: Timing;
  readonly control: Timing;
}

/** Enough to tell losers from contenders. */
const BRIEF: MeasureOptions = { budgetMs: 2, minIterations: 3, maxIterations: 7, warmupMs: 10 };
export const CAREFUL: MeasureOptions = { budgetMs: 15, minIterations: 7, maxIterations: 25 };

/** Differences this small do not repeat from run to run, however steady one measurement is. */
export const MIN_NOISE = 0.01;

export function againstControl(timing: Timing, control: Timing): Omit<Result, 'tuning'> {
  const ratios = timing.samples.map((ms, round) =>
    ms && control.samples[round] ? ms / control.samples[round] : 1,
  );
  const { median, spread } = summarize(ratios, timing.timer);
  // About three standard errors of a median.
  const noise = Math.max(MIN_NOISE, (3 * spread) / Math.sqrt(ratios.length));
  return { ratio: median, noise, timing, control };
}

/** Faults of the device as a whole, which no candidate is to blame for. */
function isFatal(error: unknown): boolean {
  return error instanceof VrdxError && ['DEVICE_LOST', 'DESTROYED', 'OUT_OF_MEMORY'].includes(error.code);
}

/** Tunings compete on one input. None is timed before its output has been verified there. */
export class Contest {
  readonly space: Space;
  /** Whether a deadline left candidates untried. */
  cutShort = false;
  readonly #session: Session;
  readonly #rig: Rig;
  /** By plan. Undefined for a candidate that was dropped. */
  readonly #subjects = new Map<string | undefined, Subject | undefined>();
  readonly #ratios = new Map<string | undefined, number>();
  readonly #controlTimes: number[] = [];

  private constructor(session: Session, space: Space, rig: Rig) {
    this.#session = session;
    this.space = space;
    this.#rig = rig;
  }

  static async run<T>(
    session: Session,
    space: Space,
    distribution: Distribution,
    work: (contest: Contest) => Promise<T>,
  ): Promise<T> {
    session.checkpoint();
    const { keyType, maxCount: count, values } = space.request;
    const rig = await session.lab.load({ keyType, count, values, distribution });
    try {
      const control = await rig.compile(space.default);
      const problem = await rig.verify(control);
      if (problem) {
        throw new VrdxError(
          'DRIVER_FAULT',
          `The default tuning sorts ${count} ${distribution} ${keyType} keys wrongly: ${problem}. Run vrdx doctor.`,
        );
      }
      const contest = new Contest(session, space, rig);
      contest.#subjects.set(space.signature(space.default), control);
      contest.#ratios.set(space.signature(space.default), 1);
      return await work(contest);
    } finally {
      rig.destroy();
    }
  }

  /** Compiles the new ones all at once, then verifies each. */
  async #admit(tunings: readonly Tuning[]): Promise<void> {
    const fresh = this.space.distinct(tunings).filter((tuning) => !this.tried(tuning));
    const compiled = await Promise.allSettled(fresh.map((tuning) => this.#rig.compile(tuning)));
    for (const [i, outcome] of compiled.entries()) {
      this.#session.checkpoint();
      let subject: Subject | undefined;
      try {
        if (outcome.status === 'rejected') throw outcome.reason;
        const problem = await this.#rig.verify(outcome.value);
        if (problem) this.#session.drop(fresh[i], `it sorts wrongly: ${problem}`);
        else subject = outcome.value;
      } catch (error) {
        if (isFatal(error)) throw error;
        const { message } = error as Error;
        const step = outcome.status === 'rejected' ? 'compile' : 'run';
        const fault = message.includes('misplaced') ? 'sorts wrongly' : `does not ${step}`;
        this.#session.drop(fresh[i], `it ${fault}: ${message}`);
      }
      this.#subjects.set(this.space.signature(fresh[i]), subject);
    }
  }

  /** A fresh interleaved measurement. Dropped candidates are absent from it. */
  async compare(tunings: readonly Tuning[], options: MeasureOptions = CAREFUL): Promise<Result[]> {
    const { space } = this;
    await this.#admit(tunings);
    this.#session.checkpoint();
    const subjectOf = (tuning: Tuning) => this.#subjects.get(space.signature(tuning)) as Subject;
    const entrants = tunings.filter(subjectOf);
    const subjects = [...new Set([space.default, ...entrants].map(subjectOf))];
    const warmup = this.#session.lab.info.hardware ? {} : { warmupMs: 0 };
    const timings = await this.#rig.measure(subjects, { ...options, ...warmup });
    this.#controlTimes.push(timings[0].median);
    return entrants.map((tuning) => {
      const result = { tuning, ...againstControl(timings[subjects.indexOf(subjectOf(tuning))], timings[0]) };
      this.#ratios.set(space.signature(tuning), result.ratio);
      return result;
    });
  }

  /** Briefly measures those not yet tried, in order, for as long as the time lasts. */
  async screen(tunings: readonly Tuning[], deadline: number): Promise<void> {
    const { lab } = this.#session;
    const fresh = this.space.distinct(tunings).filter((tuning) => !this.tried(tuning));
    for (let i = 0; i < fresh.length; i += lab.batch) {
      if (lab.now() >= deadline) {
        this.cutShort = true;
        return;
      }
      await this.compare(fresh.slice(i, i + lab.batch), BRIEF);
    }
  }

  tried(tuning: Tuning): boolean {
    return this.#subjects.has(this.space.signature(tuning));
  }

  /** The latest ratio to the control. Infinite if untried or dropped. */
  ratio(tuning: Tuning): number {
    return this.#ratios.get(this.space.signature(tuning)) ?? Number.POSITIVE_INFINITY;
  }

  /** Those with a time, fastest first, up to `margin` slower than the fastest. */
  leaders(tunings: readonly Tuning[], margin = Number.POSITIVE_INFINITY): Tuning[] {
    const ranked = tunings
      .filter((tuning) => Number.isFinite(this.ratio(tuning)))
      .sort((a, b) => this.ratio(a) - this.ratio(b));
    return ranked.filter((tuning) => this.ratio(tuning) <= this.ratio(ranked[0]) * (1 + margin));
  }

  /** By what share the control's slowest measurement exceeded its fastest. */
  get drift(): number {
    return Math.max(...this.#controlTimes) / Math.min(...this.#controlTimes) - 1;
  }
}
