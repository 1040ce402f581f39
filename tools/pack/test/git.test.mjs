import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { copyCheckout, temporaryFolder } from '../../setup/test/helpers.mjs';
import { COMPILERS, importAll, installInNewProject, sortFile, sortWith, typeCheck } from './project.mjs';

const folder = temporaryFolder();
const repository = join(folder, 'repository');
const url = `git+${pathToFileURL(repository)}`;

let env;
beforeAll(async () => {
  env = await copyCheckout(repository);
});

describe('npm install from git', () => {
  const project = join(folder, 'project');
  beforeAll(() => installInNewProject(project, ['--allow-git=root', url], env), 600_000);

  test('gives a vrdx command that sorts a file', () => sortFile(project, 'vulkan'));

  test.each(['cpu', 'webgpu', 'vulkan'])('gives vrdx/%s', (backend) => sortWith(project, 'vrdx', backend));

  test('gives every entry', () => importAll(project, 'vrdx'));

  test.each(COMPILERS)('gives types that %s takes as they are', (name) => typeCheck(project, 'vrdx', name));
});

describe('npm install from git with no C++ compiler', () => {
  const project = join(folder, 'project-without-compiler');
  beforeAll(
    () => installInNewProject(project, ['--allow-git=root', url], { ...env, CXX: join(folder, 'absent') }),
    600_000,
  );

  test('gives a vrdx command that sorts a file', () => sortFile(project, 'webgpu'));

  test('gives a vrdx/vulkan that says what to install', () =>
    expect(sortWith(project, 'vrdx', 'vulkan')).rejects.toThrow(/VrdxError.*C\+\+/));
});
