import { notice, runScript, SetupError } from './process.mjs';
import { hasCompiler, toolchainEnv } from './toolchain.mjs';
import { install, pnpm } from './workspace.mjs';

/**
 * Builds with the Vulkan backend, or throws.
 *
 * @param {string[]} [turboArgs]
 */
export async function build(turboArgs = []) {
  await turboBuild(turboArgs, vulkanBuildEnv());
}

/**
 * Builds the command and the packages that it uses, and leaves the Vulkan backend out if this
 * machine cannot build it.
 *
 * @param {string[]} [others] Packages to build too.
 */
export async function buildCommand(others = []) {
  const args = ['@vrdx/cli', ...others].map((name) => `--filter=${name}...`);
  if (!process.env.VRDX_SKIP_VULKAN) {
    try {
      return await build(args);
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      notice(`${error.message}\nBuilding without the Vulkan backend. WebGPU and the CPU do not need it.`);
    }
  }
  await turboBuild(args, { VRDX_SKIP_VULKAN: '1' });
}

function vulkanBuildEnv() {
  if (!hasCompiler()) {
    throw new SetupError(
      'Install a C++ compiler and make (Debian, Ubuntu: `sudo apt-get install g++ make`) to build the Vulkan backend.',
    );
  }
  return toolchainEnv();
}

/**
 * @param {string[]} args
 * @param {Record<string, string>} env
 */
export async function turboBuild(args, env) {
  const code = await pnpm(['exec', 'turbo', 'run', 'build', '--output-logs=errors-only', ...args], { env });
  if (code !== 0) throw new SetupError('The build failed.');
}

await runScript(import.meta.url, async (args) => {
  await install();
  await build(args);
});
