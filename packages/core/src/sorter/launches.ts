import type { BufferRange, Launch } from '../backend.js';
import type { Binding, Dispatch } from '../plan/types.js';

/** Where each buffer that a plan names lies. One that the plan does not use may be absent. */
export type Ranges = { [name in Binding['buffer']]?: BufferRange };

export function launchOf(dispatch: Dispatch, pipeline: unknown, ranges: Ranges): Launch {
  const place = ({ buffer, offset, size }: Binding): BufferRange => {
    const range = ranges[buffer] as BufferRange;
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
