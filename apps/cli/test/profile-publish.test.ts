import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { profileName } from '@vrdx/profiles/store';
import { create } from 'tar';
import { runServer } from 'verdaccio';
import { afterAll, expect, test } from 'vitest';
import { exampleProfile } from '../../../packages/profiles/test/example.js';
import { vrdx } from './run.js';
import { user } from './user.js';

const PROFILE = exampleProfile({ device: 'Acme "100" </script> `$(x)`' });

// A real registry on loopback, with no uplink.
const folder = mkdtempSync(join(tmpdir(), 'vrdx-registry-'));
const server = await runServer({
  configPath: join(folder, 'config.yaml'),
  storage: join(folder, 'storage'),
  auth: { htpasswd: { file: join(folder, 'htpasswd') } },
  packages: { '**': { access: '$all', publish: '$authenticated' } },
  web: { enable: false },
  log: { type: 'stdout', level: 'fatal' },
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const host = `127.0.0.1:${server.address().port}`;
const registry = `http://${host}/`;
afterAll(() => {
  server.close();
  rmSync(folder, { recursive: true, force: true });
});

const { token } = await fetch(`${registry}-/user/org.couchdb.user:ada`, {
  method: 'PUT',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify({ name: 'ada', password: 'only for this test' }),
}).then((response) => response.json());

// npm must know of no other registry, whatever the developer has set up.
for (const name of Object.keys(process.env)) if (/^npm_config_/i.test(name)) delete process.env[name];
function npmUser(settings = `//${host}/:_authToken=${token}`) {
  const home = mkdtempSync(join(folder, 'npm-'));
  writeFileSync(
    join(home, 'npmrc'),
    `registry=${registry}\nnoproxy=127.0.0.1\ncache=${join(home, 'cache')}\n${settings}\n`,
  );
  const someone = user({
    npm_config_userconfig: join(home, 'npmrc'),
    npm_config_globalconfig: join(home, 'none'),
  });
  someone.put('package.json', {});
  someone.put('p.json', PROFILE);
  return someone;
}

const isPublished = async (name: string) => (await fetch(registry + encodeURIComponent(name))).ok;

test('one user publishes, and others import the package or pass it as a profile', async () => {
  const name = '@ada/vrdx-profile';
  // --registry also wins over the scope's own setting.
  const ada = npmUser(`//${host}/:_authToken=${token}\n@ada:registry=${registry}elsewhere/`);
  const publish = ['profile', 'publish', 'p.json', '--name', name, '--registry', registry];
  expect(await vrdx(publish, { ...ada, input: 'y\n' })).toMatchObject({ code: 0 });
  expect(await ada.run(...publish, '--yes')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--package-version'),
  });

  const stored = async (someone: ReturnType<typeof user>, ...source: string[]) =>
    JSON.parse(readFileSync((await someone.json('profile', 'import', ...source)).path, 'utf8'));
  expect(await stored(npmUser(''), `${name}@1.0.0`, '--registry', registry)).toEqual(PROFILE);

  const bo = npmUser('');
  const exec = (command: string, ...args: string[]) =>
    promisify(execFile)(command, args, { cwd: bo.cwd, env: { ...process.env, ...bo.env } });
  await exec('npm', 'install', name, '--no-audit', '--no-update-notifier');
  const script = `import profile from '${name}'; console.log(JSON.stringify(profile));`;
  expect(JSON.parse((await exec(process.execPath, '--input-type=module', '-e', script)).stdout)).toEqual(
    PROFILE,
  );
  expect(await stored(bo, name)).toEqual(PROFILE);
});

test('a dry run, a no, silence and a missing login publish nothing', async () => {
  const ada = npmUser();
  const publish = ['profile', 'publish', 'p.json', '--name', 'unsent'];
  expect(await ada.json(...publish, '--dry-run', '--yes')).toMatchObject({ registry, dryRun: true });
  for (const input of ['n\n', '']) {
    const { code, stderr } = await vrdx([...publish, '--registry', registry], { ...ada, input });
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/Publish unsent@1\.0\.0.*Nothing was published/s),
    ]);
  }
  expect(await npmUser('').run(...publish, '--yes')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('ENEEDAUTH'),
  });
  expect(await isPublished('unsent')).toBe(false);
});

test.each([
  [[], 2, /give --name/],
  [['--name', 'My Profile'], 2, /not a name for an npm package/],
  [['--name', '../up'], 2, /not a name for an npm package/],
  [['--name', 'a', '--package-version', 'one'], 2, /not a package version/],
  [['--name', 'a'], 1, /p\.json has a tuning that no device runs.*workgroupSize is 33/],
])('publish %j is refused', async (args, code, message) => {
  const ada = npmUser();
  ada.put('p.json', exampleProfile({}, { workgroupSize: 33 }));
  expect(await ada.run('profile', 'publish', 'p.json', '--yes', ...args)).toMatchObject({
    code,
    stderr: expect.stringMatching(message),
  });
});

test('a package that is missing, or has no profile or a huge one, is refused', async () => {
  const { run, put, cwd } = npmUser('');
  expect((await run('profile', 'import', 'absent')).stderr).toMatch(/no file absent.*404/s);
  mkdirSync(join(cwd, 'package'));
  expect((await run('profile', 'import', 'package')).stderr).toContain('has no profile.json');
  put('package/profile.json', ' '.repeat(2e6));
  await create({ file: join(cwd, 'huge.tgz'), cwd, gzip: true }, ['package']);
  expect((await run('profile', 'import', 'huge.tgz')).stderr).toContain('over the limit of 1 MB');
});

test('in a checkout, the profile joins the shipped ones, with a changeset', async () => {
  const { json, cwd, env } = npmUser('');
  cpSync(
    new URL('../../../packages/profiles/package.json', import.meta.url),
    join(cwd, 'packages/profiles/package.json'),
  );
  const { files } = await json('profile', 'publish', 'p.json', '--dry-run');
  expect(files.filter((file: string) => existsSync(join(cwd, file)))).toEqual([]);
  expect((await vrdx(['profile', 'publish', '../p.json'], { cwd: join(cwd, 'packages'), env })).code).toBe(0);
  const name = profileName(PROFILE.device);
  expect(JSON.parse(readFileSync(join(cwd, `packages/profiles/data/${name}.json`), 'utf8'))).toEqual(PROFILE);
  expect(readFileSync(join(cwd, `.changeset/profile-${name}.md`), 'utf8')).toMatch(
    /^---\n'@vrdx\/profiles': patch\n---\n/,
  );
});
