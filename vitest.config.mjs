import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { driverEnv } from './tools/setup/drivers.mjs';
import { toolchainEnv } from './tools/setup/toolchain.mjs';

// Set here and not in `test.env`, because the library path is read only when a process starts.
// A driver chosen with tools/setup/with-driver.mjs stays.
if (!process.env.VK_DRIVER_FILES) Object.assign(process.env, driverEnv('lavapipe-8'));
Object.assign(process.env, toolchainEnv());
const calmDawn = new URL('tools/setup/calm-dawn.mjs', import.meta.url);
process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --import=${calmDawn}`;

export default defineConfig({
  test: {
    include: ['{packages,apps,tools}/*/test/**/*.test.{ts,mjs}'],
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
