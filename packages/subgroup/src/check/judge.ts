import { INPUT_WORDS, SCENARIOS } from './inputs.js';
import type { Subgroup } from './model.js';
import type { Case } from './probes.js';
import { resultOffset } from './shaders.js';

/** What the probe was told of the device. */
export interface Claims {
  readonly workgroupSize: number;
  readonly minSize: number;
  readonly maxSize: number;
}

/** Fills the output first, so that a result that was never written cannot pass for a zero. */
export const UNWRITTEN = 0xdeadbeef;

const hex = (words: Iterable<number>): string =>
  Array.from(words, (word) => `0x${word.toString(16).padStart(8, '0')}`).join(' ');

const sizeIn = (place: number): number => (place >>> 8) & 0xff;

/** The local indices in order of subgroup and lane, or why the reported places make no full subgroups. */
function placement(
  places: readonly number[],
  { workgroupSize, minSize, maxSize }: Claims,
): number[] | string {
  const size = sizeIn(places[0]);
  if (size < Math.min(minSize, workgroupSize) || size > maxSize) {
    return `the shader sees ${size} lanes, where the driver promised ${minSize} to ${maxSize}`;
  }
  const order = new Array<number>(workgroupSize).fill(-1);
  for (const [index, word] of places.entries()) {
    const lane = word & 0xff;
    const id = word >>> 16;
    if (sizeIn(word) !== size || lane >= size || order[id * size + lane] !== -1) {
      const place = `invocation ${index} is lane ${lane} of ${sizeIn(word)} in subgroup ${id}`;
      return `${workgroupSize} invocations do not form full subgroups of ${size}: ${place}`;
    }
    order[id * size + lane] = index;
  }
  return order;
}

/** `written` holds each lane's output words. */
function difference(entry: Case, at: number, subgroup: Subgroup, written: Uint32Array[]): string | undefined {
  const model = entry.model(subgroup);
  for (let lane = 0; lane < written.length; lane++) {
    const expected = model(lane);
    if (expected.some((word, i) => word !== written[lane][at + i])) {
      const found = hex(written[lane].subarray(at, at + expected.length));
      return `lane ${lane} of ${written.length} got ${found}, not ${hex(expected)}`;
    }
  }
}

/** For each case, its first difference from the model, if there is one. Or why none can be judged. */
export function judge(
  cases: readonly Case[],
  input: Uint32Array,
  output: Uint32Array,
  claims: Claims,
): (string | undefined)[] | string {
  const { workgroupSize, maxSize } = claims;
  const faults = cases.map((): string | undefined => undefined);
  for (let scenario = 0; scenario < SCENARIOS.length; scenario++) {
    const split = (words: Uint32Array, stride: number): Uint32Array[] =>
      Array.from({ length: workgroupSize }, (_, i) =>
        words.subarray((scenario * workgroupSize + i) * stride),
      );
    const inputs = split(input, INPUT_WORDS);
    const outputs = split(output, resultOffset(cases.length));
    const places = outputs.map((words) => words[0]);
    const order = placement(places, claims);
    if (typeof order === 'string') return order;

    const size = sizeIn(places[0]);
    const workgroup = order.map((index) => inputs[index]);
    for (let id = 0; id * size < workgroupSize; id++) {
      const members = order.slice(id * size, (id + 1) * size);
      const subgroup = { lanes: members.map((index) => inputs[index]), id, workgroup, maxSize };
      const written = members.map((index) => outputs[index]);
      for (const [i, entry] of cases.entries())
        faults[i] ??= difference(entry, resultOffset(i), subgroup, written);
    }
  }
  return faults;
}
