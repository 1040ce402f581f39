import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import * as shaders from '../../../packages/core/dist/generated/shaders.js';
import { bundle, runWorker } from './worker.ts';

test('a bundle with createSorter alone is at most 31 kB gzipped, and has nothing from Node', async () => {
  const { code, atOnce, output } = await bundle('sorter-alone');
  expect(code).toContain('@workgroup_size');
  expect(atOnce.reduce((sum, file) => sum + gzipSync(file.code).length, 0)).toBeLessThanOrEqual(31_000);
  // The one other file holds the code for rows and segments, and loads when a sorter needs it.
  expect(output).toHaveLength(atOnce.length + 1);
  const names = output.map(({ fileName }) => fileName);
  for (const file of output) {
    expect(names).toEqual(expect.arrayContaining([...file.imports, ...file.dynamicImports]));
    expect(file.moduleIds.filter((id) => /node_modules|browser-external|node:/.test(id))).toEqual([]);
    expect(file.code).not.toMatch(/\b(process|Buffer|require|__dirname)[.(]/);
  }
});

test("that bundle holds none of the other operations' shaders, nor the transfers of host arrays", async () => {
  const { code } = await bundle('sorter-alone');
  expect(code).not.toContain('vrdx staging');
  // A minifier may escape the directives' characters, and no others.
  const longestRun = (text: string) => text.split(/["$]/).sort((a, b) => b.length - a.length)[0];
  const held = ({ wgsl }) => Object.keys(wgsl).filter((kernel) => code.includes(longestRun(wgsl[kernel][0])));
  const isSorts = ({ folder }) => ['sort', 'job'].includes(folder);
  const all = Object.values(shaders).filter((each) => typeof each === 'object');
  expect(all.filter(isSorts).flatMap(held)).toContain('scatter');
  expect(all.filter((each) => !isSorts(each)).length).toBeGreaterThanOrEqual(4);
  expect(all.filter((each) => !isSorts(each)).flatMap(held)).toEqual([]);
});

test('a bundled sorter runs in a worker, on a device with default limits and no features', async () => {
  const { outDir } = await bundle('sorter');
  const keys = Array.from({ length: 1000 }, (_, i) => (i * 7919) % 1000);
  expect(await runWorker(outDir)).toEqual(keys.sort((a, b) => a - b));
});
