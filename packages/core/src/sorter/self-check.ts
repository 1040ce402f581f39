import type { Backend } from '../backend.js';
import type { Limits } from '../device.js';
import { VrdxError } from '../errors.js';
import { createWorkspace } from '../host/workspace.js';
import type { SortRequest } from '../keys.js';
import { planSort } from '../plan/plan-sort.js';
import type { Plan } from '../plan/types.js';
import { defaultTuning, type Tuning, tuningProblem } from '../tuning.js';
import { refuse } from './options.js';

export interface SelfCheck {
  /** The fastest ranking that this driver runs correctly. */
  readonly ranking: Tuning['ranking'];
  readonly reason: string;
}

export function withoutSubgroups(limits: Limits): Limits {
  return { ...limits, subgroups: undefined };
}

const NEVER = 2 ** 32 - 1;
/** Two kernels, and short ones: compiling is most of the check's time, and grows with the keys per invocation. */
const PLAIN = {
  algorithm: 'plain',
  singleUpTo: 0,
  spinelessUpTo: NEVER,
  skipFrom: NEVER,
  partitionDivision: 3,
} as const;
const TWO_PASSES: SortRequest = {
  keyType: 'u32',
  maxCount: 1,
  values: 'indices',
  order: 'ascending',
  bits: [0, 16],
};

/** Runs of spread digits alternate with runs of few digits, where many lanes share a counter. */
function sampleKeys(count: number): Uint32Array {
  let state = 1;
  return Uint32Array.from({ length: count }, (_, i) => {
    state = Math.imul(state, 1664525) + 1013904223;
    return (state >>> 16) & (i % 600 < 300 ? 0x8103 : 0xffff);
  });
}

/** Kernels that reach memory by address then clamp the indices that rest on the ranking. */
function onTrial(plan: Plan): Plan {
  const kernels = plan.kernels.map((kernel) => ({
    ...kernel,
    constants: { ...kernel.constants, ON_TRIAL: 1 },
  }));
  return { ...plan, kernels };
}

/** Sorts two full tiles and a partial one. Returns what went wrong, if anything did. */
async function faultOf(backend: Backend, tuning: Tuning, limits: Limits): Promise<string | undefined> {
  const tiles = Math.floor(2.4 * tuning.workgroupSize * tuning.partitionDivision);
  const count = Math.min(tiles, Math.floor(Math.min(limits.bindingSize, limits.bufferSize) / 16));
  const keys = sampleKeys(count);
  const [sorted, indices] = [new Uint32Array(count), new Uint32Array(count)];
  const workspace = createWorkspace(backend);
  try {
    const request = { ...TWO_PASSES, maxCount: count };
    await workspace.sort(onTrial(planSort(request, tuning, limits)), request, keys);
    await workspace.read('keys', sorted);
    await workspace.read('values', indices);
  } catch (error) {
    if (error instanceof VrdxError && error.code === 'DRIVER_FAULT') return error.message;
    throw error;
  } finally {
    workspace.release();
  }
  const expected = keys.map((_, i) => i).sort((a, b) => keys[a] - keys[b] || a - b);
  const wrong = expected.filter((index, i) => indices[i] !== index || sorted[i] !== keys[index]).length;
  return wrong ? `${wrong} of ${count} keys were misplaced` : undefined;
}

async function runCheck(backend: Backend): Promise<SelfCheck> {
  const { limits } = backend.info;
  let reason = 'the device has no subgroups';
  if (limits.subgroups) {
    const usual: Tuning = { ...defaultTuning(TWO_PASSES, limits), ...PLAIN, ranking: 'subgroup' };
    const smallest = { ...usual, workgroupSize: Math.max(32, limits.subgroups.max) };
    const tuning = [usual, smallest].find((candidate) => !tuningProblem(candidate, limits));
    reason = "the subgroup ranking does not fit the device's limits";
    if (tuning) {
      const fault = await faultOf(backend, tuning, limits);
      if (!fault)
        return { ranking: 'subgroup', reason: "the driver passed the subgroup ranking's self-check" };
      reason = `the driver failed the subgroup ranking's self-check (${fault})`;
    }
  }
  // Right by the specifications, but a driver that breaks subgroups may break them too.
  const plain = withoutSubgroups(limits);
  const fault = await faultOf(backend, { ...defaultTuning(TWO_PASSES, plain), ...PLAIN }, plain);
  if (fault) {
    refuse(
      'DRIVER_FAULT',
      `This driver sorts wrongly even with no subgroups (${fault}); update it, or use another device`,
    );
  }
  return { ranking: 'barrier', reason };
}

const checks = new WeakMap<Backend, Promise<SelfCheck>>();

/** Finds, once for each device, which ranking its driver can be trusted with. */
export function selfCheck(backend: Backend): Promise<SelfCheck> {
  let check = checks.get(backend);
  if (!check) {
    check = runCheck(backend);
    checks.set(backend, check);
    // Running out of memory says nothing of the driver.
    check.catch((error) => error?.code === 'DRIVER_FAULT' || checks.delete(backend));
  }
  return check;
}
