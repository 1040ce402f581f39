import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { DRIVERS, driverEnv, validationEnv } from './tools/setup/drivers.mjs';
import { toolchainEnv } from './tools/setup/toolchain.mjs';

// Set here and not in `test.env`, because the library path is read only when a process starts.
// A driver chosen with tools/setup/with-driver.mjs stays.
if (!process.env.VK_DRIVER_FILES) Object.assign(process.env, driverEnv('lavapipe-8'));
Object.assign(process.env, toolchainEnv());
// This file is evaluated again for each project.
const calmDawn = `--import=${new URL('tools/setup/calm-dawn.mjs', import.meta.url)}`;
const { NODE_OPTIONS = '' } = process.env;
if (!NODE_OPTIONS.includes(calmDawn)) process.env.NODE_OPTIONS = `${NODE_OPTIONS} ${calmDawn}`;

/** What `npm run test:full` runs. Every other test file is in `npm test`, which has to stay quick. */
const SLOW = [
  'apps/cli/test/{autotune,bench,doctor,profile-operations,profile-publish}.test.ts',
  'apps/web/test/**/*.test.ts',
  'examples/test/*.test.ts',
  'packages/conformance/test/*-{32,64,widths}.test.ts',
  'packages/subgroup/test/operations.test.ts',
  'packages/three/test/*.test.ts',
  'packages/tuner/test/autotune.test.ts',
  'packages/vulkan/test/{exit,leaks}.test.ts',
  'packages/webgpu/test/{quick-start,self-check}.test.ts',
  'tools/c/test/*.test.mjs',
  'tools/kit/test/{compare,renderer}.test.mjs',
  'tools/pack/test/{git,tarballs}.test.mjs',
  'tools/peers/test/*.test.mjs',
  'tools/setup/test/checkout.test.mjs',
];

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: { name: 'quick', include: ['{packages,apps,tools}/*/test/**/*.test.{ts,mjs}'], exclude: SLOW },
      },
      { extends: true, test: { name: 'full', include: SLOW } },
    ],
    // For `inject`: the variables that put a new process on one driver, or under validation.
    provide: {
      drivers: Object.fromEntries(DRIVERS.map((name) => [name, driverEnv(name)])),
      validation: validationEnv(),
    },
    setupFiles: ['tools/setup/test-home.mjs'],
    // Node itself loads the built packages, as it does for users.
    server: { deps: { external: [/\/dist\//] } },
    pool: 'forks',
    maxWorkers: Math.min(availableParallelism(), 8),
    // Software drivers compile slowly, so these only catch hangs.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
