// `npm start`: installs and builds if anything changed, then runs the vrdx command.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildCommand } from './build.mjs';
import { driverEnv } from './drivers.mjs';
import { attempt, capture, notice, run, runScript, SetupError } from './process.mjs';
import { hasCompiler } from './toolchain.mjs';
import { install, root } from './workspace.mjs';

const VRDX = [process.execPath, join(root, 'apps/cli/bin/vrdx.js')];
const BUILD_STAMP = join(root, 'node_modules/.vrdx-built');
const BUILD_PATHS = [
  'apps/cli',
  'packages',
  'shaders',
  'tools/shaders',
  'pnpm-lock.yaml',
  'tsconfig.base.json',
];
const IGNORED = new Set(['node_modules', '.turbo', 'build', 'test']);

/** Changes when a source or a built file does, or when a compiler is installed. */
function fingerprint() {
  const hash = createHash('sha256').update(`${hasCompiler()} ${process.env.VRDX_SKIP_VULKAN}`);
  /** @param {string} path */
  const add = (path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isDirectory()) hash.update(`${path} ${stats?.size} ${stats?.mtimeMs}\n`);
    else for (const name of readdirSync(path)) if (!IGNORED.has(name)) add(join(path, name));
  };
  for (const path of BUILD_PATHS) add(join(root, path));
  return hash.digest('hex');
}

async function ensureBuilt() {
  if (existsSync(BUILD_STAMP) && readFileSync(BUILD_STAMP, 'utf8') === fingerprint()) return;
  await install();
  await buildCommand();
  writeFileSync(BUILD_STAMP, fingerprint());
}

function hasHardwareGpu() {
  const listing = attempt(() => capture([...VRDX, 'devices', '--json']));
  if (listing instanceof SetupError) return false;
  return JSON.parse(listing).devices.some((/** @type {{ hardware: boolean }} */ device) => device.hardware);
}

/** The variables of a software driver, if this machine needs one. The command says when it uses it. */
function softwareDriverEnv() {
  const chosen = process.env.VK_DRIVER_FILES || process.env.VK_ICD_FILENAMES;
  if (chosen || process.platform !== 'linux' || hasHardwareGpu()) return {};
  // lavapipe is many times faster, but fetching it takes a conda client.
  const lavapipe = attempt(() => driverEnv('lavapipe-8'));
  if (!(lavapipe instanceof SetupError)) return lavapipe;
  const swiftShader = attempt(() => driverEnv('swiftshader'));
  if (!(swiftShader instanceof SetupError)) return swiftShader;
  notice(`There is no hardware GPU and no software driver. ${lavapipe.message}`);
  return {};
}

await runScript(import.meta.url, async (args) => {
  await ensureBuilt();
  return run([...VRDX, ...(args.length > 0 ? args : ['bench'])], {
    // npm runs scripts in the checkout's root, but the user's paths are relative to where they typed.
    cwd: process.env.INIT_CWD,
    env: { ...process.env, ...softwareDriverEnv() },
  });
});
