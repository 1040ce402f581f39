import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { FEATURES, OPERATIONS, TYPES } from '../dist/catalog.js';
import { PROBES } from '../dist/check/probes.js';
import { probeGlsl } from '../dist/check/shaders.js';
import { subgroupSource } from '../dist/index.js';
import { inPackage, run, sampleIn } from './helpers.js';

const folder = mkdtempSync(join(tmpdir(), 'vrdx-glsl-'));
afterAll(() => rmSync(folder, { recursive: true }));

const TARGETS = { '1.3': 'vulkan1.1', '1.5': 'vulkan1.2' };

/** Resolves to the words of a module that spirv-val accepts. */
async function compile(source: string, version = '1.3') {
  const [input, output] = ['shader.comp', 'shader.spv'].map((name) => join(folder, name));
  writeFileSync(input, source);
  const target = ['--target-env', TARGETS[version]];
  await run('glslangValidator', [...target, `-I${inPackage('dist/include')}`, input, '-o', output]).catch(
    ({ stdout }) => Promise.reject(new Error(stdout)),
  );
  await run('spirv-val', [...target, output]);
  const words = new Uint32Array(Uint8Array.from(readFileSync(output)).buffer);
  expect(`${words[1] >> 16}.${(words[1] >> 8) & 0xff}`).toBe(version);
  return words;
}

const OP_CAPABILITY = 0x0002_0011;
const GROUP_NON_UNIFORM = 61;
const STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING = 5308;

function capabilitiesOf(words: Uint32Array) {
  const found = [];
  for (let i = 5; words[i] === OP_CAPABILITY; i += 2) found.push(words[i + 1]);
  return found;
}

const INCLUDING = '#version 450\n#extension GL_GOOGLE_include_directive : require\n';
const MAIN = 'layout(local_size_x = 128) in;\nvoid main() { sg_init(); }\n';

/** Calls every function, because glslang drops those that are not called. */
const EVERYTHING = { ...PROBES.at(-1), cases: PROBES.flatMap(({ cases }) => cases) };

describe.each(Object.keys(TARGETS))('SPIR-V %s', (version) => {
  test.each([
    [false, []],
    [false, FEATURES],
    [true, []],
    [true, FEATURES],
  ])('every function is valid, with emulation %s and features %j', async (emulated, features) => {
    const declared = features.length > 0;
    const macros = features.map((feature) => `#define SG_${feature.toUpperCase()}\n`).join('');
    const source = probeGlsl(EVERYTHING, { emulated, declared }).replace('#include', `${macros}#include`);
    const capabilities = capabilitiesOf(await compile(source, version));
    expect(capabilities.includes(GROUP_NON_UNIFORM)).toBe(!emulated);
  });

  test('the sample in the docs is valid', () => compile(sampleIn('glsl'), version));

  test('an array of descriptors is indexed as non-uniform', async () => {
    const source = `#version 450
${subgroupSource({ language: 'glsl', operations: ['buffer_array'], workgroupSize: 128 })}
layout(local_size_x = 128) in;
layout(binding = 0) buffer Words { uint words[]; } buffers[4];
void main() { sg_buffer_at(buffers, sg_lane() % 4u).words[sg_index()] = 1u; }`;
    expect(capabilitiesOf(await compile(source, version))).toContain(
      STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING,
    );
  });
});

test('generated source has every function that the includes have', async () => {
  const options = { operations: OPERATIONS, types: TYPES, features: FEATURES, workgroupSize: 128 };
  const source = probeGlsl(EVERYTHING, { emulated: false, declared: true })
    .replace(/^#define SG_.*\n/gm, '')
    .replace(/#include.*/, subgroupSource({ language: 'glsl', ...options }));
  await compile(source);
});

test.each(readdirSync(inPackage('dist/include/vrdx/subgroup')))(
  '%s can be included alone, and twice',
  (name) => {
    const include = `#include "vrdx/subgroup/${name}"\n`;
    return compile(`${INCLUDING}#define SG_WORKGROUP_SIZE 128\n${include}${include}${MAIN}`);
  },
);

test('an include says that it needs the workgroup size', () =>
  expect(compile(`${INCLUDING}#include "vrdx/subgroup.glsl"\n${MAIN}`)).rejects.toThrow(
    /Define SG_WORKGROUP_SIZE/,
  ));
