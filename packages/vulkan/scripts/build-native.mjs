// Builds the addon into prebuilds/. With VRDX_SKIP_VULKAN set, the package is left without one.
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import cmake from 'cmake-js';

const inPackage = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const folder = inPackage(`prebuilds/${process.platform}-${process.arch}`);
const target = `${folder}/vrdx_vulkan.node`;

// A running process may have the old file mapped, so it is unlinked and never overwritten.
rmSync(target, { force: true });
if (process.env.VRDX_SKIP_VULKAN) process.exit();

try {
  await new cmake.BuildSystem({ directory: inPackage('.'), out: inPackage('build') }).compile();
  mkdirSync(folder, { recursive: true });
  copyFileSync(inPackage('build/Release/vrdx_vulkan.node'), target);
} catch (error) {
  console.error(
    `The Vulkan addon was not built: ${error.message}\n` +
      'It needs CMake, a C++20 compiler, the Vulkan headers and volk ' +
      '(on Debian: cmake g++ make libvulkan-dev libvulkan-volk-dev; elsewhere: the Vulkan SDK). ' +
      'Set VRDX_SKIP_VULKAN=1 to build vrdx without its Vulkan backend.',
  );
  process.exitCode = 1;
}
