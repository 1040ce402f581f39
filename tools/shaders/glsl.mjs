// Gives a GLSL kernel the header that its declaration implies, and compiles it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { COMMON_CONSTANTS } from './declarations.mjs';
import { filesOf, ROOT, sharedConstants } from './sources.mjs';

/** @typedef {import('./declarations.mjs').KernelDeclaration} KernelDeclaration */

const PRELUDE = `#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#define UNROLL(i, count) [[unroll]] for (uint i = 0; i < (count); i++)
#define SG_WORKGROUP_SIZE WORKGROUP_SIZE
#define SG_MAX_SIZE SUBGROUP_SIZE`;

/**
 * By id. The backend, not the plan, knows the last two, and `SUBGROUPS` picks the module.
 *
 * @param {KernelDeclaration} declaration
 */
export function specialized({ constants }) {
  const names = [...COMMON_CONSTANTS, ...constants, 'SUBGROUP_SIZE', 'LANE_ADDRESSES'];
  return names.filter((name) => name !== 'SUBGROUPS');
}

/**
 * The push constants end with an address for each binding. One that is absent leaves no gap.
 *
 * @param {KernelDeclaration} declaration
 */
function byAddress({ bindings }) {
  const lines = [
    '#extension GL_EXT_buffer_reference : require',
    '#extension GL_EXT_buffer_reference_uvec2 : require',
  ];
  let index = '0';
  for (const [name, { long, when }] of Object.entries(bindings)) {
    lines.push(`#define ${name}Address parameters.bindings[${index}]`);
    lines.push(`#define ${name} ${long ? `${name}Address` : `Words(${name}Address).at`}`);
    index += ` + ${when?.join(' * ') ?? 1}`;
  }
  return { lines, members: [`  uvec2 bindings[${Object.keys(bindings).length}];`] };
}

/**
 * Each binding, absent or not, is a descriptor, and its address is only that descriptor's number. Such an address
 * never moves, so that the driver folds each switch on it.
 *
 * @param {KernelDeclaration} declaration
 */
function byDescriptor({ shaders, name, bindings }) {
  const code = [...filesOf('glsl', [`${shaders.folder}/${name}`]).values()].join('\n');
  const all = Object.entries(bindings).map(([name, binding], i) => ({ ...binding, name, i }));
  const addressed = all.filter(({ name, long }) => long || code.includes(`${name}Address`));
  const written = addressed.filter(({ access }) => access === 'write');
  /** @type {(among: typeof all, statement: (item: string) => string) => string} */
  const choose = (among, statement) =>
    among.length
      ? `switch (which) { ${among.map(({ i }, n) => `${n ? `case ${i}` : 'default'}: ${statement(`(View##${i}).at[index]`)}`).join(' ')} }`
      : '';
  const view = [
    ...all.map(({ i }) => `layout(binding = ${i}, std430) block View##Block${i} { Item at[]; } View##${i};`),
    `Item load##View(uint which, uint index) { Item item; ${choose(addressed, (at) => `item = ${at}; break;`)} return item; }`,
    `void store##View(uint which, uint index, Item item) { ${choose(written, (at) => `${at} = item; break;`)} }`,
  ];
  const lines = [
    '#define HUGE 0u',
    '#define LANE_ADDRESSES 0u',
    `#define VIEW(View, Item, bytes, block) ${view.join(' ')}`,
    '#define LOAD(View, address, index) load##View(address.x, index)',
    '#define STORE(View, address, index, item) store##View(address.x, index, item)',
    ...all.map(({ name, i }) => `#define ${name}Address uvec2(${i}, 0)`),
    ...all.map(({ name, i, long }) => `#define ${name} ${long ? `${name}Address` : `Words${i}.at`}`),
  ];
  return { lines, members: [] };
}

/**
 * A binding is an array of words under its name, and an address under `<name>Address`. A long one is an address.
 *
 * @param {KernelDeclaration} declaration
 * @param {'addresses' | 'descriptors'} [reach] How the kernel reaches its buffers.
 */
export async function headerOf(declaration, reach = 'addresses') {
  const shared = await sharedConstants(declaration.shaders.folder);
  const { parameters, memory = {} } = declaration;
  const { lines, members } = (reach === 'addresses' ? byAddress : byDescriptor)(declaration);
  return [
    PRELUDE,
    ...Object.entries(shared).map(([name, value]) => `const uint ${name} = ${value}u;`),
    ...specialized(declaration).map((name, id) => `layout(constant_id = ${id}) const uint ${name} = 1;`),
    'layout(local_size_x_id = 0) in;',
    'layout(push_constant) uniform Parameters {',
    ...parameters.map((name) => `  uint ${name};`),
    ...members,
    '} parameters;',
    ...lines,
    ...Object.entries(memory).map(
      ([name, { length, element }]) => `shared ${element === 'vec4' ? 'uvec4' : 'uint'} ${name}[${length}];`,
    ),
  ].join('\n');
}

/** Subgroup operations need capabilities that a device may lack, so each form is a module of its own. */
export const FORMS = {
  plain: ['-DSUBGROUPS=0'],
  native: ['-DSUBGROUPS=1'],
  emulated: ['-DSUBGROUPS=1', '-DSG_EMULATED_SIZE=SUBGROUP_SIZE'],
};

/**
 * @param {string} path
 * @param {string} header
 * @param {string[]} defines
 */
export function compile(path, header, defines) {
  const folder = mkdtempSync(join(tmpdir(), 'vrdx-spirv-'));
  const name = path.replace('/', '-');
  const [source, output] = [join(folder, `${name}.comp`), join(folder, `${name}.spv`)];
  const includes = ['shaders/glsl', 'packages/subgroup/dist/include'].map((each) => `-I${join(ROOT, each)}`);
  const options = ['--quiet', '--target-env', 'vulkan1.2', '-g0', ...includes, ...defines];
  try {
    writeFileSync(source, `${header}\n#include "${path}.glsl"\n`);
    execFileSync('glslangValidator', [...options, '-o', output, source], { stdio: 'inherit' });
    return readFileSync(output);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
