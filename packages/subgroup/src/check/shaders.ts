// A probe's grid is scenarios by emulated widths. Each invocation writes its place, then each case's result.
import type { Dialect } from '../dialect.js';
import { featureMacro, GLSL_DIALECT } from '../glsl/dialect.js';
import { subgroupSource } from '../source.js';
import { wgslDialect } from '../wgsl/dialect.js';
import { INPUT_WORDS, SCENARIOS } from './inputs.js';
import type { Probe } from './probes.js';

const RESULT_WORDS = 8;

/** Where a case's result starts among an invocation's output words. */
export const resultOffset = (index: number): number => 1 + index * RESULT_WORDS;

export interface Variant {
  readonly emulated: boolean;
  /** Whether the shader uses the probe's feature. */
  readonly declared: boolean;
}

export interface Sizes {
  readonly workgroupSize: number;
  /** The driver's widest subgroup, or the first emulated width. */
  readonly width: number;
  /** Doubles the emulated width with each row of the grid. Barriers compile too slowly to do it six times. */
  readonly doubling: boolean;
}

export function variantName(probe: Probe, { emulated, declared }: Variant): string {
  return `${probe.name}${emulated ? '-emulated' : ''}${declared ? '-declared' : ''}`;
}

/** The rest of `main`, once `group` and `index` are declared. It has no branches, which compile slowly. */
function body(probe: Probe, d: Dialect, declared: boolean): string {
  const invocation = `((group.y * ${SCENARIOS.length}u + group.x) * SG_WORKGROUP_SIZE + index)`;
  const cases = probe.cases.flatMap((entry, i) => {
    const { steps = [], results } = entry.code(d, declared);
    const stores = results.map((word, j) => `outputs.words[place + ${resultOffset(i) + j}u] = ${word};`);
    return ['{', ...steps, ...stores, '}'];
  });
  return [
    d.variable(d.word, 'given', `(group.x * SG_WORKGROUP_SIZE + index) * ${INPUT_WORDS}u`),
    d.variable(d.word, 'place', `${invocation} * ${resultOffset(probe.cases.length)}u`),
    'outputs.words[place] = sg_lane() | (sg_size() << 8u) | (sg_id() << 16u);',
    ...cases,
  ].join('\n');
}

/** Bindings 1 and 2 are the input and the output. */
export function probeWgsl(probe: Probe, { emulated, declared }: Variant, sizes: Sizes): string {
  const { workgroupSize, width, doubling } = sizes;
  const features = declared && probe.feature ? [probe.feature] : [];
  const library = subgroupSource({
    language: 'wgsl',
    operations: probe.cases.map(({ operation }) => operation),
    types: probe.cases.flatMap(({ type }) => type ?? []),
    features,
    workgroupSize,
    [emulated ? 'emulatedSize' : 'maxSize']: width,
  });
  return `${doubling ? library.replace('const SG_MAX_SIZE', 'var<private> SG_MAX_SIZE') : library}
struct Words { words: array<u32> }
@group(0) @binding(1) var<storage, read> inputs: Words;
@group(0) @binding(2) var<storage, read_write> outputs: Words;
var<workgroup> notes: array<u32, SG_WORKGROUP_SIZE>;

@compute @workgroup_size(SG_WORKGROUP_SIZE)
fn main(sg: SgBuiltins, @builtin(workgroup_id) group: vec3u) {
${doubling ? 'SG_MAX_SIZE <<= group.y;' : ''}
sg_init(sg);
let index = sg.local_index;
${body(probe, wgslDialect(emulated, features), declared)}
}
`;
}

export function specialization({ workgroupSize, width, doubling }: Sizes): Uint32Array {
  return Uint32Array.of(workgroupSize, width, Number(doubling));
}

/** Uses the shipped include files. The push constants end with the addresses of the bindings. */
export function probeGlsl(probe: Probe, { emulated, declared }: Variant): string {
  return `#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_buffer_reference : require
layout(constant_id = 0) const uint WORKGROUP_SIZE = 256;
layout(constant_id = 1) const uint WIDTH = 32;
layout(constant_id = 2) const uint DOUBLING = 0;
layout(local_size_x_id = 0) in;
#define SG_WORKGROUP_SIZE WORKGROUP_SIZE
#define ${emulated ? 'SG_EMULATED_SIZE (WIDTH << (DOUBLING * gl_WorkGroupID.y))' : 'SG_MAX_SIZE WIDTH'}
${declared && probe.feature ? `#define ${featureMacro(probe.feature)}` : ''}
#include "vrdx/subgroup.glsl"

layout(buffer_reference, std430, buffer_reference_align = 4) buffer Words { uint words[]; };
layout(push_constant) uniform Push {
  Words inputs;
  Words outputs;
  ${probe.buffers?.map((_, i) => `Words member${i};`).join(' ') ?? ''}
};
shared uint notes[SG_WORKGROUP_SIZE];

void main() {
sg_init();
uvec3 group = gl_WorkGroupID;
uint index = gl_LocalInvocationIndex;
${body(probe, GLSL_DIALECT, declared)}
}
`;
}
