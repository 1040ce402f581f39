import { cpSync, mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, inject, test } from 'vitest';
import { inProcess } from './helpers.js';

const newFolder = () => mkdtempSync(join(process.env.VRDX_HOME, 'install-'));
const inPackage = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

async function expectAdvice(options, message) {
  const { status, stdout } = await inProcess(async ({ listDevices, openDevice }) => {
    for (const call of [openDevice, listDevices]) {
      await call().catch(({ name, code, message }) => console.log(JSON.stringify({ name, code, message })));
    }
  }, options);
  const advice = { name: 'VrdxError', code: 'NO_DEVICE', message: expect.stringMatching(message) };
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([advice, advice]);
  expect(status).toBe(0);
}

test('with no driver, it says what to install', () =>
  expectAdvice(
    { env: { VK_DRIVER_FILES: join(newFolder(), 'none.json') } },
    /no driver; install your GPU's Vulkan driver/,
  ));

/** Empty files hide any loader that the system has. */
function withoutLoader() {
  const folder = newFolder();
  for (const name of ['libvulkan.so', 'libvulkan.so.1']) writeFileSync(join(folder, name), '');
  return { LD_LIBRARY_PATH: folder, HOMEBREW_PREFIX: folder };
}

test('with no loader, the addon loads and says what to install', () =>
  expectAdvice({ env: withoutLoader() }, /loader is not installed.*libvulkan1/));

test("Homebrew's loader is found", async () => {
  const env = withoutLoader();
  const [driverLibraries] = inject('drivers')['lavapipe-8'].LD_LIBRARY_PATH.split(':');
  symlinkSync(driverLibraries, join(env.HOMEBREW_PREFIX, 'lib'));
  const { stdout } = await inProcess(
    async ({ openDevice }) => console.log((await openDevice()).info.identity.device),
    { env },
  );
  expect(stdout).toMatch(/^llvmpipe/);
});

test('with a missing or damaged addon, the package loads and says what to install', async () => {
  const folder = newFolder();
  for (const path of ['dist', 'package.json'])
    cpSync(inPackage(path), join(folder, path), { recursive: true });
  symlinkSync(inPackage('node_modules'), join(folder, 'node_modules'));
  const entry = pathToFileURL(join(folder, 'dist/index.js'));
  await expectAdvice({ entry }, /addon for \w+-\w+ is not built; install a C\+\+20 compiler.*@vrdx\/webgpu/);

  const prebuilds = join(folder, 'prebuilds', `${process.platform}-${process.arch}`);
  mkdirSync(prebuilds, { recursive: true });
  writeFileSync(join(prebuilds, 'vrdx_vulkan.node'), 'damaged');
  await expectAdvice({ entry }, /did not load \(.*vrdx_vulkan\.node.*\); install/);
});
