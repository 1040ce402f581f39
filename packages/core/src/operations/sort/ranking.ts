// The sort's stores rest on its ranking, so wrong subgroups could send them anywhere. Before a device runs any
// sort, two kernels that clamp their indices find out whether its subgroups can be trusted.
import type { RunnerBackend } from '../../backend.js';
import { refuse } from '../../checks.js';
import { type Limits, withoutSubgroups } from '../../device.js';
import type { SortRequest } from '../../keys.js';
import type { Trial } from '../../operation.js';
import { faultOf } from '../../run/self-check.js';
import { NEVER } from '../../tuning.js';
import { tileSize } from './shapes.js';
import { PASSES, sortTrial } from './trials.js';
import { defaultTuning, tuningProblem } from './tuning.js';
import type { Tuning } from './types.js';

export interface SelfCheck {
  /** The fastest ranking that this driver runs correctly. */
  readonly ranking: Tuning['ranking'];
  readonly reason: string;
}

/** Two kernels, and short ones: compiling is most of the check's time, and grows with the keys per invocation. */
const PLAIN = { ...PASSES, spinelessUpTo: NEVER, partitionDivision: 3 } as const;
const TWO_PASSES: SortRequest = {
  keyType: 'u32',
  maxCount: 1,
  values: 'u32',
  order: 'ascending',
  bits: [0, 16],
  onTrial: true,
};

/** Sorts two full tiles and a partial one, with subgroups if the limits have them. Absent if that does not fit. */
export function rankingTrial(limits: Limits): Trial | undefined {
  const ranked = { ranking: limits.subgroups ? 'subgroup' : 'barrier' } as const;
  const usual = { ...defaultTuning(TWO_PASSES, limits, ranked), ...PLAIN, ...ranked };
  const smallest = { ...usual, workgroupSize: Math.max(32, limits.subgroups?.max ?? 0) };
  const tuning = limits.subgroups ? [usual, smallest].find((each) => !tuningProblem(each, limits)) : usual;
  return tuning && sortTrial({ ...TWO_PASSES, maxCount: Math.floor(2.4 * tileSize(tuning)) }, tuning, limits);
}

async function runCheck(backend: RunnerBackend): Promise<SelfCheck> {
  const { limits } = backend.info;
  let reason = 'the device has no subgroups';
  if (limits.subgroups) {
    const trial = rankingTrial(limits);
    reason = "the subgroup ranking does not fit the device's limits";
    if (trial) {
      const fault = await faultOf(backend, trial);
      if (!fault)
        return { ranking: 'subgroup', reason: "the driver passed the subgroup ranking's self-check" };
      reason = `the driver failed the subgroup ranking's self-check (${fault})`;
    }
  }
  // Right by the specifications, but a driver that breaks subgroups may break them too.
  const fault = await faultOf(backend, rankingTrial(withoutSubgroups(limits)) as Trial);
  if (fault) {
    refuse(
      'DRIVER_FAULT',
      `This driver sorts wrongly even with no subgroups (${fault}); update it, or use another device`,
    );
  }
  return { ranking: 'barrier', reason };
}

const checks = new WeakMap<RunnerBackend, Promise<SelfCheck>>();

/** Finds, once for each device, which ranking its driver can be trusted with. */
export function selfCheck(backend: RunnerBackend): Promise<SelfCheck> {
  let check = checks.get(backend);
  if (!check) {
    check = runCheck(backend);
    checks.set(backend, check);
    // Running out of memory says nothing of the driver.
    check.catch((error) => error?.code === 'DRIVER_FAULT' || checks.delete(backend));
  }
  return check;
}
