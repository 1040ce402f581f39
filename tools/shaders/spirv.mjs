// Compiles the GLSL kernels into a module of @vrdx/vulkan. Tuning comes later, as specialization constants.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { COMMON_CONSTANTS, readDeclarations } from './declarations.mjs';
import { ROOT, sharedConstants, writeGenerated } from './sources.mjs';

/** @typedef {import('./declarations.mjs').KernelDeclaration} KernelDeclaration */

const PRELUDE = `#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_GOOGLE_include_directive : require
#define UNROLL(i, count) [[unroll]] for (uint i = 0; i < (count); i++)
#define SG_WORKGROUP_SIZE WORKGROUP_SIZE
#define SG_MAX_SIZE SUBGROUP_SIZE`;

/**
 * By id. The backend, not the plan, knows the last two, and `SUBGROUPS` picks the module.
 *
 * @param {KernelDeclaration} declaration
 */
function specialized({ constants }) {
  const names = [...COMMON_CONSTANTS, ...constants, 'SUBGROUP_SIZE', 'LANE_ADDRESSES'];
  return names.filter((name) => name !== 'SUBGROUPS');
}

/**
 * A binding is an array of words under its name, and an address under `<name>Address`. A long one is an address.
 *
 * @param {KernelDeclaration} declaration
 */
async function headerOf(declaration) {
  const shared = await sharedConstants(declaration.shaders.folder);
  const { parameters, bindings, memory = {} } = declaration;
  const lines = [
    PRELUDE,
    ...Object.entries(shared).map(([name, value]) => `const uint ${name} = ${value}u;`),
    ...specialized(declaration).map((name, id) => `layout(constant_id = ${id}) const uint ${name} = 1;`),
    'layout(local_size_x_id = 0) in;',
    'layout(push_constant) uniform Parameters {',
    ...parameters.map((name) => `  uint ${name};`),
    `  uvec2 bindings[${Object.keys(bindings).length}];`,
    '} parameters;',
  ];
  // A binding that is absent leaves no gap.
  let index = '0';
  for (const [name, { long, when }] of Object.entries(bindings)) {
    lines.push(`#define ${name}Address parameters.bindings[${index}]`);
    lines.push(`#define ${name} ${long ? `${name}Address` : `Words(${name}Address).at`}`);
    index += ` + ${when?.join(' * ') ?? 1}`;
  }
  for (const [name, { length, element }] of Object.entries(memory)) {
    lines.push(`shared ${element === 'vec4' ? 'uvec4' : 'uint'} ${name}[${length}];`);
  }
  return lines.join('\n');
}

/** Subgroup operations need capabilities that a device may lack, so each form is a module of its own. */
const FORMS = {
  plain: ['-DSUBGROUPS=0'],
  native: ['-DSUBGROUPS=1'],
  emulated: ['-DSUBGROUPS=1', '-DSG_EMULATED_SIZE=SUBGROUP_SIZE'],
};

/**
 * @param {string} path
 * @param {string} header
 * @param {string[]} defines
 * @param {string} folder
 */
function compile(path, header, defines, folder) {
  const name = path.replace('/', '-');
  const [source, output] = [join(folder, `${name}.comp`), join(folder, `${name}.spv`)];
  writeFileSync(source, `${header}\n#include "${path}.glsl"\n`);
  const includes = ['shaders/glsl', 'packages/subgroup/dist/include'].map((each) => `-I${join(ROOT, each)}`);
  const options = ['--quiet', '--target-env', 'vulkan1.2', '-g0', ...includes, ...defines];
  execFileSync('glslangValidator', [...options, '-o', output, source], { stdio: 'inherit' });
  return readFileSync(output).toString('base64');
}

/** @type {Record<string, object>} */
const modules = {};
const folder = mkdtempSync(join(tmpdir(), 'vrdx-spirv-'));
try {
  for (const [path, declaration] of process.env.VRDX_SKIP_VULKAN ? [] : await readDeclarations()) {
    const header = await headerOf(declaration);
    const forms = Object.entries(FORMS)
      .filter(([form]) => form === 'plain' || declaration.constants.includes('SUBGROUPS'))
      .map(([form, defines]) => [form, compile(path, header, defines, folder)]);
    modules[path] = { specialized: specialized(declaration), forms: Object.fromEntries(forms) };
  }
} finally {
  rmSync(folder, { recursive: true });
}

writeGenerated(
  'packages/vulkan/src/generated/spirv.ts',
  `export const MODULES: Record<string, { specialized: string[]; forms: Record<string, string> }> = ${JSON.stringify(modules, null, 2)};\n`,
);
