import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { copyCheckout, shell, temporaryFolder } from './helpers.mjs';

const checkout = join(temporaryFolder(), "a user's checkout");

let env;
let firstRun;
const start = (args, cwd = checkout) => shell(cwd, ['npm', 'start', '--', ...args], env);

beforeAll(async () => {
  env = { ...(await copyCheckout(checkout)), VK_DRIVER_FILES: '', LD_LIBRARY_PATH: '' };
  firstRun = await start(['devices', '--json']);
}, 600_000);

test('the first run installs, builds and finds a device, with only the result on stdout', () => {
  expect(firstRun.stderr).toContain('Running build');
  expect(JSON.parse(firstRun.stdout).devices).not.toEqual([]);
});

test('a second run builds nothing, and takes paths from the folder where it was typed', async () => {
  const cwd = join(checkout, 'tools');
  writeFileSync(join(cwd, 'my $keys.txt'), '3\n1\n2\n');
  const { stderr } = await start(['sort', 'my $keys.txt', '-o', 'sorted.txt'], cwd);
  expect(stderr).not.toContain('Running build');
  expect(readFileSync(join(cwd, 'sorted.txt'), 'utf8')).toBe('1\n2\n3\n');
});

test("it exits with the command's code", () =>
  expect(start(['no-such-command'])).rejects.toMatchObject({ code: 2 }));

test('it builds again when built files are gone', async () => {
  rmSync(join(checkout, 'packages/core/dist'), { recursive: true });
  expect((await start(['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+\S*\n$/);
});
