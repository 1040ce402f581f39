// Compiles the GLSL kernels into a module of @vrdx/vulkan. Tuning comes later, as specialization constants.
import { readDeclarations } from './declarations.mjs';
import { compile, FORMS, headerOf, specialized } from './glsl.mjs';
import { writeGenerated } from './sources.mjs';

/** @type {Record<string, object>} */
const modules = {};
for (const [path, declaration] of process.env.VRDX_SKIP_VULKAN ? [] : await readDeclarations()) {
  const header = await headerOf(declaration);
  const forms = Object.entries(FORMS)
    .filter(([form]) => form === 'plain' || declaration.constants.includes('SUBGROUPS'))
    .map(([form, defines]) => [form, compile(path, header, defines).toString('base64')]);
  modules[path] = { specialized: specialized(declaration), forms: Object.fromEntries(forms) };
}

writeGenerated(
  'packages/vulkan/src/generated/spirv.ts',
  `export const MODULES: Record<string, { specialized: string[]; forms: Record<string, string> }> = ${JSON.stringify(modules, null, 2)};\n`,
);
