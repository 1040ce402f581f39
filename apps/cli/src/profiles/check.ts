import { type Limits, type Profile, type Tuning, VrdxError } from '@vrdx/core';
import { PARAMETERS, tuningProblem } from '@vrdx/core/internal';
import { printable } from '../output.js';

/** The profile's own device need not be here, so only the parameters' ranges can be checked. */
const ANY_DEVICE: Limits = {
  workgroupSize: Number.POSITIVE_INFINITY,
  workgroupMemory: Number.POSITIVE_INFINITY,
  workgroupsPerDimension: Number.POSITIVE_INFINITY,
  bindingSize: Number.POSITIVE_INFINITY,
  bufferSize: Number.POSITIVE_INFINITY,
  alignment: 16,
  subgroups: { min: 4, max: 4 },
};

/** A sort would pass over such a tuning in silence. */
export function checkTunings(profile: Profile, origin: string): void {
  for (const [i, { tuning }] of profile.workloads.entries()) {
    const known = Object.entries(tuning).filter(([name]) => Object.hasOwn(PARAMETERS, name));
    const problem = tuningProblem(Object.fromEntries(known) as unknown as Tuning, ANY_DEVICE);
    if (problem) {
      throw new VrdxError(
        'INVALID_PROFILE',
        `${origin} has a tuning that no device runs: workloads[${i}]: ${printable(problem)}.`,
      );
    }
  }
}
