// The tests of `vrdx doctor` run every operation and type at native width 8 and at every emulated width.
// These add the other drivers, and the shapes of workgroup in which scans go wrong.
import { describe, expect, test } from 'vitest';
import { inPackage, nodeOn } from './helpers.js';

async function expectRight(driver: string, backend: string, width: number, jobs: object[]) {
  const output = await nodeOn(driver, [inPackage('test/probe.mjs'), backend, JSON.stringify(jobs)]);
  const { widths, results } = JSON.parse(output);
  expect(widths.max).toBe(width);
  for (const [i, outcomes] of results.entries()) {
    const hasArrays = backend === 'vulkan' && driver !== 'swiftshader';
    const required = outcomes.filter(({ operation }) => hasArrays || operation !== 'buffer_array');
    expect(required.length).toBeGreaterThan(0);
    const wrong = required.filter(({ status }) => status !== 'passed');
    expect(wrong.slice(0, 3), `${wrong.length} wrong in ${JSON.stringify(jobs[i])}`).toEqual([]);
  }
}

describe.each(['vulkan', 'webgpu'])('%s', (backend) => {
  // SwiftShader has no narrow or wide types, so there they are held in words.
  test.each([
    ['swiftshader', 4],
    ['lavapipe-16', 16],
  ])('every operation and type is right on %s', (driver, width) =>
    expectRight(driver, backend, width, [{ workgroupSize: 128 }]),
  );

  const probes = ['lanes', 'workgroup'];

  test('256 subgroups of 4 lanes, and a number that is no power of two', () =>
    expectRight('lavapipe-4', backend, 4, [
      { workgroupSize: 1024, probes },
      { workgroupSize: 36, probes },
    ]));

  test('a single subgroup, native and emulated at a constant width', () =>
    expectRight('lavapipe-16', backend, 16, [
      { workgroupSize: 16, probes },
      { workgroupSize: 128, emulated: 128, probes },
    ]));
});

test('a WGSL workgroup that is narrower than a subgroup', () =>
  expectRight('lavapipe-16', 'webgpu', 16, [{ workgroupSize: 4, probes: ['lanes', 'votes', 'arithmetic'] }]));
