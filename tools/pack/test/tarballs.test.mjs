import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { list } from 'tar';
import { beforeAll, describe, expect, test } from 'vitest';
import { temporaryFolder } from '../../setup/test/helpers.mjs';
import { packInto } from '../pack.mjs';
import { publicPackages } from './packages.mjs';
import {
  COMPILERS,
  importAll,
  installInNewProject,
  sortBundled,
  sortFile,
  sortWith,
  typeCheck,
} from './project.mjs';

const folder = temporaryFolder();
const tarballOf = ({ name, version }) => join(folder, `tarballs/vrdx-${name.split('/')[1]}-${version}.tgz`);

let tarballs;
beforeAll(async () => {
  tarballs = await packInto(join(folder, 'tarballs'));
});

test('the public packages are packed, and no other', () => {
  expect(tarballs.toSorted()).toEqual(publicPackages.map(tarballOf).toSorted());
});

describe.each(publicPackages.map((manifest) => [manifest.name, manifest]))('%s', (_, manifest) => {
  const file = tarballOf(manifest);

  test('has a README and the licence, and no tests or build folder', async () => {
    const paths = [];
    await list({ file, onReadEntry: (entry) => paths.push(entry.path.slice('package/'.length)) });
    expect(paths).toEqual(expect.arrayContaining(['README.md', 'LICENSE']));
    expect(paths.filter((path) => /^(test|build)\/|\.tsbuildinfo$/.test(path))).toEqual([]);
  });

  test('passes publint', async () => {
    const tarball = new Uint8Array(readFileSync(file)).buffer;
    const { messages, pkg } = await publint({ pack: { tarball }, level: 'warning' });
    expect(messages.map((message) => formatMessage(message, pkg, { color: false }))).toEqual([]);
  });

  test('passes Are the Types Wrong', async () => {
    const result = await checkPackage(createPackageFromTarballData(readFileSync(file)));
    expect(result.types).toEqual({ kind: 'included' });
    // The packages are ES modules only, which is the tool's `esm-only` profile.
    const unsupported = ['node10', 'node16-cjs'];
    expect(result.problems.filter((problem) => !unsupported.includes(problem.resolutionKind))).toEqual([]);
  });
});

describe('npm install of the tarballs', () => {
  const project = join(folder, 'project');
  beforeAll(() => installInNewProject(project, tarballs), 600_000);

  test('gives a vrdx command that sorts a file', () => sortFile(project, 'webgpu'));

  test.each(['cpu', 'webgpu', 'vulkan'])('gives @vrdx/%s', (backend) => sortWith(project, '@vrdx', backend));

  test('gives every entry', () => importAll(project, '@vrdx'));

  test.each(COMPILERS)('gives types that %s takes as they are', (name) => typeCheck(project, '@vrdx', name));

  test.each([
    ['webgpu', 'webgpu'],
    ['vulkan', '@vrdx/vulkan'],
  ])('gives @vrdx/%s, which says that a bundle must leave %s external', async (backend, external) => {
    await expect(sortBundled(project, '@vrdx', backend, [])).rejects.toThrow(
      new RegExp(`VrdxError.*mark ${external} .*as external`),
    );
    expect(await sortBundled(project, '@vrdx', backend, [external])).toBe('-1,0,2.5,3\n');
  });
});
