// A probe's grid is scenarios by cases. Each invocation writes its place and its case's result.
import { PARAMETER_WORDS } from '@vrdx/core/internal';
import type { Dialect } from '../dialect.js';
import { featureMacro, GLSL_DIALECT } from '../glsl/dialect.js';
import type { Shape } from '../shape.js';
import { subgroupSource } from '../source.js';
import { wgslDialect } from '../wgsl/dialect.js';
import { INPUT_WORDS, SCENARIOS } from './inputs.js';
import { ARRAY_WORDS } from './model.js';
import { BUFFER_ARRAY_PROBE, type Probe } from './probes.js';

const RESULT_WORDS = 8;
export const OUTPUT_WORDS = 1 + RESULT_WORDS;

export interface Variant {
  readonly emulated: boolean;
  /** Whether the shader uses the probe's feature. */
  readonly declared: boolean;
}

export function variantName(probe: Probe, { emulated, declared }: Variant): string {
  return `${probe.name}${emulated ? '-emulated' : ''}${declared ? '-declared' : ''}`;
}

/** The rest of `main`, once `group`, `index`, `given` and `result` are declared. */
function body(probe: Probe, d: Dialect, declared: boolean): string {
  const lines = (length: number, line: (i: number) => string): string =>
    Array.from({ length }, (_, i) => line(i)).join('\n');
  const cases = probe.cases.map((entry, i) => `case ${i}u: {\n${entry.code(d, declared).join('\n')}\nbreak;\n}`);
  const workgroup = `(group.y * ${SCENARIOS.length}u + group.x)`;
  return `${d.variable(d.word, 'source', `(group.x * SG_WORKGROUP_SIZE + index) * ${INPUT_WORDS}u`)}
${lines(INPUT_WORDS, (i) => `given[${i}] = inputs.words[source + ${i}u];`)}
switch (group.y) {
${cases.join('\n')}
default: { break; }
}
${d.variable(d.word, 'place', `(${workgroup} * SG_WORKGROUP_SIZE + index) * ${OUTPUT_WORDS}u`)}
outputs.words[place] = sg_lane() | (sg_size() << 8u) | (sg_id() << 16u);
${lines(RESULT_WORDS, (i) => `outputs.words[place + ${i + 1}u] = result[${i}];`)}`;
}

/** Bindings 0 and 1 are the input and the output. */
export function probeWgsl(probe: Probe, shape: Shape, declared: boolean): string {
  const features = declared && probe.feature ? [probe.feature] : [];
  const operations = [...new Set(probe.cases.map(({ operation }) => operation))];
  const types = [...new Set(probe.cases.flatMap(({ type }) => type ?? []))];
  return `${subgroupSource({ language: 'wgsl', operations, types, features, ...shape })}
struct Words { words: array<u32> }
@group(0) @binding(0) var<storage, read> inputs: Words;
@group(0) @binding(1) var<storage, read_write> outputs: Words;
var<workgroup> notes: array<u32, SG_WORKGROUP_SIZE>;

@compute @workgroup_size(SG_WORKGROUP_SIZE)
fn main(sg: SgBuiltins, @builtin(workgroup_id) group: vec3u) {
sg_init(sg);
let index = sg.local_index;
var given: array<u32, ${INPUT_WORDS}>;
var result: array<u32, ${RESULT_WORDS}>;
${body(probe, wgslDialect(!!shape.emulatedSize, features), declared)}
}
`;
}

/**
 * Uses the shipped include files. Specialization constants 0 and 1 are the workgroup size and the width.
 * The push constants end with the addresses of the input, the output and any array of buffers.
 */
export function probeGlsl(probe: Probe, { emulated, declared }: Variant): string {
  return `#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_buffer_reference : require
layout(constant_id = 0) const uint WORKGROUP_SIZE = 256;
layout(constant_id = 1) const uint WIDTH = 32;
layout(local_size_x_id = 0) in;
#define SG_WORKGROUP_SIZE WORKGROUP_SIZE
#define ${emulated ? 'SG_EMULATED_SIZE' : 'SG_MAX_SIZE'} WIDTH
${declared && probe.feature ? `#define ${featureMacro(probe.feature)}` : ''}
#include "vrdx/subgroup.glsl"

layout(buffer_reference, std430, buffer_reference_align = 4) buffer Words { uint words[]; };
layout(push_constant) uniform Push {
  uint parameters[${PARAMETER_WORDS}];
  Words inputs;
  Words outputs;
  ${probe === BUFFER_ARRAY_PROBE ? `Words members[${ARRAY_WORDS.length}];` : ''}
};
shared uint notes[SG_WORKGROUP_SIZE];

void main() {
sg_init();
uvec3 group = gl_WorkGroupID;
uint index = gl_LocalInvocationIndex;
uint given[${INPUT_WORDS}];
uint result[${RESULT_WORDS}] = uint[](${Array(RESULT_WORDS).fill('0u').join(', ')});
${body(probe, GLSL_DIALECT, declared)}
}
`;
}
