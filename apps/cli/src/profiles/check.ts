import { type Limits, type Profile, VrdxError } from '@vrdx/core';
import { type Entry, type Operation, operationNamed, SORT } from '@vrdx/core/internal';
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

type Checked = Pick<Operation<never, object>, 'parameters' | 'tuningProblem'>;

/** An operation would pass over such a tuning in silence. */
export function checkTunings({ workloads, operations = [] }: Profile, origin: string): void {
  const check = (path: string, { tuning }: Entry, operation: Checked | undefined) => {
    if (!operation) return;
    const known = Object.entries(tuning).filter(([name]) => Object.hasOwn(operation.parameters, name));
    const problem = operation.tuningProblem(Object.fromEntries(known), ANY_DEVICE);
    if (problem) {
      throw new VrdxError(
        'INVALID_PROFILE',
        `${origin} has a tuning that no device runs: ${path}: ${printable(problem)}.`,
      );
    }
  };
  for (const [i, entry] of workloads.entries()) check(`workloads[${i}]`, entry, SORT);
  for (const [i, entry] of operations.entries())
    check(`operations[${i}]`, entry, operationNamed(entry.operation));
}
