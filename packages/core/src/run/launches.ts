import type { BufferRange, Launch } from '../backend.js';
import type { Binding, Dispatch } from '../plan/plan.js';

/** Where each buffer that a plan names lies. One that a call does not use may be absent. */
export type Ranges = Record<string, BufferRange>;

export function launchOf(dispatch: Dispatch, pipeline: unknown, ranges: Ranges): Launch {
  const place = ({ buffer, offset, size }: Binding): BufferRange => {
    const range = ranges[buffer];
    return { buffer: range.buffer, offset: range.offset + offset, size };
  };
  const { bindings, parameters, workgroups } = dispatch;
  return {
    pipeline,
    parameters,
    bindings: bindings.map(place),
    workgroups:
      typeof workgroups === 'number' ? place({ buffer: 'state', offset: workgroups, size: 12 }) : workgroups,
  };
}
