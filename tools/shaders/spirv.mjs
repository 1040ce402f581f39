// Compiles the GLSL kernels into a module of @vrdx/vulkan. Tuning comes later, as specialization constants.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as constants from '../../packages/core/dist/plan/constants.js';
import { KERNEL_CONSTANTS } from '../../packages/core/dist/plan/kernels.js';
import { PARAMETER_NAMES } from '../../packages/core/dist/plan/parameters.js';
import { ROOT, readShaders, writeGenerated } from './sources.mjs';

/** The backend, not the plan, knows the last two. */
const SPECIALIZED = [...KERNEL_CONSTANTS, 'SUBGROUP_SIZE', 'LANE_ADDRESSES'];

const PRELUDE = `#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_GOOGLE_include_directive : require
#define UNROLL(i, count) [[unroll]] for (uint i = 0; i < (count); i++)
#define SG_WORKGROUP_SIZE WORKGROUP_SIZE
#define SG_MAX_SIZE SUBGROUP_SIZE
${Object.entries(constants)
  .map(([name, value]) => `const uint ${name} = ${value}u;`)
  .join('\n')}
${SPECIALIZED.map((name, id) => `layout(constant_id = ${id}) const uint ${name} = 1;`).join('\n')}
layout(local_size_x_id = ${SPECIALIZED.indexOf('WORKGROUP_SIZE')}) in;
layout(push_constant) uniform Parameters {
  uint ${PARAMETER_NAMES.join(', ')};
  uvec2 bindings[6];
} parameters;
`;

/** Subgroup operations need capabilities that a device may lack, so each form is a module of its own. */
const FORMS = {
  plain: ['-DSUBGROUPS=0'],
  native: ['-DSUBGROUPS=1'],
  emulated: ['-DSUBGROUPS=1', '-DSG_EMULATED_SIZE=SUBGROUP_SIZE'],
};

/**
 * @param {string} name
 * @param {string[]} defines
 * @param {string} folder
 */
function compile(name, defines, folder) {
  const [source, output] = [join(folder, `${name}.comp`), join(folder, `${name}.spv`)];
  writeFileSync(source, `${PRELUDE}#include "${name}.glsl"\n`);
  const includes = ['shaders/glsl', 'packages/subgroup/dist/include'].map((path) => `-I${join(ROOT, path)}`);
  const options = ['--quiet', '--target-env', 'vulkan1.2', '-g0', ...includes, ...defines];
  execFileSync('glslangValidator', [...options, '-o', output, source], { stdio: 'inherit' });
  return readFileSync(output).toString('base64');
}

/** @type {Record<string, string>} */
const modules = {};
const folder = mkdtempSync(join(tmpdir(), 'vrdx-spirv-'));
try {
  for (const [name, text] of process.env.VRDX_SKIP_VULKAN ? [] : readShaders('glsl')) {
    if (name.startsWith('lib/')) continue;
    for (const [form, defines] of Object.entries(FORMS)) {
      if (form === 'plain' || text.includes('SUBGROUPS'))
        modules[`${name} ${form}`] = compile(name, defines, folder);
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}

writeGenerated(
  'packages/vulkan/src/generated/spirv.ts',
  `export const SPECIALIZED: string[] = ${JSON.stringify(SPECIALIZED)};
export const MODULES: Record<string, string> = ${JSON.stringify(modules, null, 2)};
`,
);
