import { INPUT_WORDS, SCENARIOS } from './inputs.js';
import type { Case } from './probes.js';
import { OUTPUT_WORDS } from './shaders.js';

/** What the probe was told of the device. */
export interface Claims {
  readonly workgroupSize: number;
  readonly minSize: number;
  readonly maxSize: number;
}

const hex = (words: Iterable<number>): string =>
  Array.from(words, (word) => `0x${word.toString(16).padStart(8, '0')}`).join(' ');

const sizeIn = (place: number): number => (place >>> 8) & 0xff;

/** The local indices in order of subgroup and lane, or why the reported places make no full subgroups. */
function placement(output: Uint32Array, { workgroupSize, minSize, maxSize }: Claims): number[] | string {
  const size = sizeIn(output[0]);
  if (size < Math.min(minSize, workgroupSize) || size > maxSize) {
    return `the shader sees ${size} lanes, where the driver promised ${minSize} to ${maxSize}`;
  }
  const order = new Array<number>(workgroupSize).fill(-1);
  for (let index = 0; index < workgroupSize; index++) {
    const word = output[index * OUTPUT_WORDS];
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

/** Each invocation's words. */
export function splitInput(input: Uint32Array): Uint32Array[] {
  return Array.from({ length: input.length / INPUT_WORDS }, (_, i) => input.subarray(i * INPUT_WORDS));
}

/** The first difference between a case's part of the output and the model, if there is one. */
export function judge(entry: Case, inputs: readonly Uint32Array[], output: Uint32Array, claims: Claims): string | undefined {
  const { workgroupSize, maxSize } = claims;
  for (let scenario = 0; scenario < SCENARIOS.length; scenario++) {
    const first = scenario * workgroupSize;
    const written = output.subarray(first * OUTPUT_WORDS);
    const order = placement(written, claims);
    if (typeof order === 'string') return order;

    const size = sizeIn(written[0]);
    const workgroup = order.map((index) => inputs[first + index]);
    for (let id = 0; id * size < workgroupSize; id++) {
      const model = entry.model({ lanes: workgroup.slice(id * size, (id + 1) * size), id, workgroup, maxSize });
      for (let lane = 0; lane < size; lane++) {
        const expected = model(lane);
        const at = order[id * size + lane] * OUTPUT_WORDS + 1;
        if (expected.some((word, i) => word !== written[at + i])) {
          const found = hex(written.subarray(at, at + expected.length));
          return `${entry.name} gave ${found} in lane ${lane} of ${size}, not ${hex(expected)}`;
        }
      }
    }
  }
}
