// The npm scripts, in a fresh copy of the checkout.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { publicPackages } from '../../pack/test/packages.mjs';
import { copyCheckout, shell, temporaryFolder } from './helpers.mjs';

const checkout = join(temporaryFolder(), "a user's checkout");

let env;
let firstRun;
const start = (args, cwd = checkout) => shell(cwd, ['npm', 'start', '--', ...args], env);

beforeAll(async () => {
  env = { ...(await copyCheckout(checkout)), VK_DRIVER_FILES: '', LD_LIBRARY_PATH: '' };
  firstRun = await start(['devices', '--json']);
}, 600_000);

test('npm start installs, builds and finds a device, with only the result on stdout', () => {
  expect(firstRun.stderr).toContain('Running build');
  expect(JSON.parse(firstRun.stdout).devices).not.toEqual([]);
});

test('a second npm start builds nothing, and takes paths from the folder where it was typed', async () => {
  const cwd = join(checkout, 'tools');
  writeFileSync(join(cwd, 'my $keys.txt'), '3\n1\n2\n');
  const { stderr } = await start(['sort', 'my $keys.txt', '-o', 'sorted.txt'], cwd);
  expect(stderr).not.toContain('Running build');
  expect(readFileSync(join(cwd, 'sorted.txt'), 'utf8')).toBe('1\n2\n3\n');
});

test("npm start exits with the command's code", () =>
  expect(start(['no-such-command'])).rejects.toMatchObject({ code: 2 }));

test('npm start builds again when built files are gone', async () => {
  rmSync(join(checkout, 'packages/core/dist'), { recursive: true });
  expect((await start(['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+\S*\n$/);
});

test('npm run pack writes a tarball of each public package to dist/tarballs, and says how to install them', async () => {
  const { stdout } = await shell(checkout, ['npm', 'run', 'pack'], env);
  const names = publicPackages.map(({ name, version }) => `vrdx-${name.split('/')[1]}-${version}.tgz`);
  expect(readdirSync(join(checkout, 'dist/tarballs')).toSorted()).toEqual(names.toSorted());

  const [forNode, forBrowsers, forThree] = stdout.match(/^npm install .*/gm);
  const onlyForThree = names.filter((name) => name.startsWith('vrdx-three-'));
  expect(names.filter((name) => !forNode.includes(name))).toEqual(onlyForThree);
  expect(names.filter((name) => forThree.includes(name) !== forBrowsers.includes(name))).toEqual(
    onlyForThree,
  );
  const project = join(checkout, '../project');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  await shell(project, ['sh', '-c', `${forBrowsers} --prefer-offline --no-audit`]);
  expect(readdirSync(join(project, 'node_modules/@vrdx'))).toEqual([
    'core',
    'profiles',
    'subgroup',
    'webgpu',
  ]);
});

test('npm run bump gives one new version to every public package and to the root', async () => {
  const versionIn = (folder) => JSON.parse(readFileSync(join(checkout, folder, 'package.json'))).version;
  const next = `${Number.parseInt(versionIn('.'), 10) + 1}.0.0`;
  writeFileSync(join(checkout, '.changeset/trial.md'), "---\n'@vrdx/cpu': major\n---\n\nA trial.\n");
  await shell(checkout, ['npm', 'run', 'bump'], env);
  const folders = ['.', ...publicPackages.map(({ folder }) => folder)];
  expect(folders.map(versionIn)).toEqual(folders.map(() => next));
  expect(readFileSync(join(checkout, 'packages/cpu/CHANGELOG.md'), 'utf8')).toContain('A trial.');
});
