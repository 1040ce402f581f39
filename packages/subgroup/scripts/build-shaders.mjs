// Runs after tsc. Writes the GLSL include files, and compiles the shaders of `vrdx doctor`, whose users have
// no glslang.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { PROBES } from '../dist/check/probes.js';
import { probeGlsl, variantName } from '../dist/check/shaders.js';
import { includeFiles } from '../dist/glsl/includes.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const includeFolder = join(root, 'dist/include');
const cacheFolder = join(root, 'build');

const includes = includeFiles();
for (const [name, text] of includes) {
  mkdirSync(dirname(join(includeFolder, name)), { recursive: true });
  writeFileSync(join(includeFolder, name), text);
}

/** Kept under a hash of the sources, because most builds of this package change none of them. */
function compile(source) {
  const hash = createHash('sha256').update([source, ...includes.values()].join('\0')).digest('hex');
  const path = join(cacheFolder, `${hash}.spv`);
  if (!existsSync(path)) {
    const flags = ['--target-env', 'vulkan1.2', '-g0', `-I${includeFolder}`, '-o', path];
    const { status, stdout } = spawnSync('glslangValidator', [...flags, '--stdin', '-S', 'comp'], { input: source });
    if (status !== 0) throw new Error(`glslang failed:\n${stdout}`);
  }
  return gzipSync(readFileSync(path)).toString('base64');
}

const modules = {};
if (spawnSync('glslangValidator', ['--version']).error) {
  console.warn('glslang was not found, so `vrdx doctor` will not check subgroup operations on Vulkan.');
} else {
  mkdirSync(cacheFolder, { recursive: true });
  for (const probe of PROBES) {
    for (const emulated of [false, true]) {
      for (const declared of probe.feature ? [false, true] : [false]) {
        modules[variantName(probe, { emulated, declared })] = compile(probeGlsl(probe, { emulated, declared }));
      }
    }
  }
}
writeFileSync(join(root, 'dist/check/spirv.js'), `export const SPIRV = ${JSON.stringify(modules, null, 2)};\n`);
