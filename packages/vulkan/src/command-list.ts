// Commands as the flat list of numbers that native/commands.cpp decodes.
import type { Workgroups } from '@vrdx/core/internal';

export type Range = readonly [buffer: number, offset: number, size: number];

const [DISPATCH, DISPATCH_INDIRECT, COPY, CLEAR, OPENING_TIMESTAMP, CLOSING_TIMESTAMP] = [0, 1, 2, 3, 4, 5];

/** The push constants are the parameters, then from an even word the address of each binding. */
export function dispatchCommand(
  pipeline: number,
  parameters: Uint32Array,
  bindings: readonly Range[],
  grid: Workgroups | { readonly indirect: Range },
): number[] {
  const [opcode, tail] = 'indirect' in grid ? [DISPATCH_INDIRECT, grid.indirect] : [DISPATCH, grid];
  const words = parameters.length % 2 ? [...parameters, 0] : parameters;
  return [opcode, pipeline, words.length, ...words, bindings.length, ...bindings.flat(), ...tail];
}

export function copyCommand(from: Range, to: Range): number[] {
  return [COPY, ...from, ...to];
}

export function clearCommand(range: Range): number[] {
  return [CLEAR, ...range];
}

export function timestampCommand(opensInterval: boolean): number[] {
  return [opensInterval ? OPENING_TIMESTAMP : CLOSING_TIMESTAMP];
}
