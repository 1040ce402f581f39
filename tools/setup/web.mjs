// `npm run web`: installs, builds the packages that the site imports, and serves it. Arguments go to Vite.
import { join } from 'node:path';
import { turboBuild } from './build.mjs';
import { run, runScript } from './process.mjs';
import { install, root } from './workspace.mjs';

const site = join(root, 'apps/web');

await runScript(import.meta.url, async (args) => {
  await install();
  await turboBuild(['--filter=@vrdx/webgpu', '--filter=@vrdx/tuner'], { VRDX_SKIP_VULKAN: '1' });
  return run([process.execPath, join(site, 'node_modules/vite/bin/vite.js'), ...args], { cwd: site });
});
