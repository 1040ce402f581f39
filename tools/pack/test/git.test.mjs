import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { root } from '../../setup/workspace.mjs';
import { shell, temporaryFolder } from './helpers.mjs';
import { installInNewProject, sortFile, sortWith, typeCheck } from './project.mjs';

const folder = temporaryFolder();
const repository = join(folder, 'repository');
const url = `git+${pathToFileURL(repository)}`;

// The tasks that the checkout has just built are not built again.
let env;

/** git gives npm committed files only, and the working tree is what is being tested. */
async function commitWorkingTree() {
  const { stdout } = await shell(root, [
    'git',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  ]);
  for (const file of stdout.split('\0').filter((file) => file && existsSync(join(root, file)))) {
    cpSync(join(root, file), join(repository, file));
  }
  const git = [
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@localhost',
    '-c',
    'commit.gpgsign=false',
  ];
  for (const args of [['init'], ['add', '.'], ['commit', '--no-verify', '-m', 'Test']]) {
    await shell(repository, [...git, ...args]);
  }
}

beforeAll(async () => {
  await commitWorkingTree();
  const { stdout } = await shell(root, ['git', 'rev-parse', '--path-format=absolute', '--git-common-dir']);
  env = { TURBO_CACHE_DIR: join(stdout.trim(), '../.turbo/cache') };
});

describe('npm install from git', () => {
  const project = join(folder, 'project');
  beforeAll(() => installInNewProject(project, [url], env), 600_000);

  test('gives a vrdx command that sorts a file', () => sortFile(project, 'vulkan'));

  test.each(['cpu', 'webgpu', 'vulkan'])('gives vrdx/%s', (backend) => sortWith(project, 'vrdx', backend));

  test('gives types that need no other package', () => typeCheck(project, 'vrdx'));
});

describe('npm install from git with no C++ compiler', () => {
  const project = join(folder, 'project-without-compiler');
  beforeAll(() => installInNewProject(project, [url], { ...env, CXX: join(folder, 'absent') }), 600_000);

  test('gives a vrdx command that sorts a file', () => sortFile(project, 'webgpu'));

  test('gives a vrdx/vulkan that says what to install', () =>
    expect(sortWith(project, 'vrdx', 'vulkan')).rejects.toThrow(/VrdxError.*C\+\+/));
});
