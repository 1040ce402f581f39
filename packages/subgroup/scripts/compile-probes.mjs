// Compiles the shaders of `vrdx doctor` at build time, because its users have no glslang.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, constants } from 'node:zlib';
import { PROBES } from '../dist/check/probes.js';
import { probeGlsl, variantName } from '../dist/check/shaders.js';
import { includeFiles } from '../dist/glsl/includes.js';

const inPackage = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const includes = [...includeFiles().values()].join('');

/** Kept under a hash of the sources, because most builds of this package change none of them. */
function compile(source) {
  const path = inPackage(`build/${createHash('sha256').update(source).update(includes).digest('hex')}.spv`);
  if (!existsSync(path)) {
    const flags = [
      '--target-env',
      'vulkan1.2',
      '-g0',
      `-I${inPackage('dist/include')}`,
      '-o',
      `${path}.part`,
    ];
    const { error, status, stdout } = spawnSync('glslangValidator', [...flags, '--stdin', '-S', 'comp'], {
      input: source,
    });
    if (error)
      throw new Error('Install glslang, or set VRDX_SKIP_VULKAN=1 to do without Vulkan.', { cause: error });
    if (status !== 0) throw new Error(`glslang failed:\n${stdout}`);
    renameSync(`${path}.part`, path);
  }
  return readFileSync(path);
}

mkdirSync(inPackage('build'), { recursive: true });
const modules = [];
const ranges = {};
let end = 0;
for (const probe of process.env.VRDX_SKIP_VULKAN ? [] : PROBES) {
  for (const emulated of [false, true]) {
    for (const declared of probe.feature ? [false, true] : [false]) {
      const module = compile(probeGlsl(probe, { emulated, declared }));
      modules.push(module);
      ranges[variantName(probe, { emulated, declared })] = [end, end + module.length / 4];
      end += module.length / 4;
    }
  }
}
const packed = brotliCompressSync(Buffer.concat(modules), {
  params: { [constants.BROTLI_PARAM_QUALITY]: 6 },
});
writeFileSync(
  inPackage('dist/check/spirv.js'),
  `export const SPIRV = '${packed.toString('base64')}';\nexport const SPIRV_RANGES = ${JSON.stringify(ranges)};\n`,
);
