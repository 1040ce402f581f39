// What the Vulkan backend is built with. The system's own tools are used where it has them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fromDebian, programsFromDebian } from './fetch.mjs';
import { attempt, findProgram, prependPath, SetupError } from './process.mjs';

/** Debian packages, and the programs that we need from each. */
const TOOLS = {
  cmake: ['cmake'],
  'glslang-tools': ['glslangValidator'],
  'spirv-tools': ['spirv-val', 'spirv-opt'],
};

const HEADERS = ['include/vulkan/vulkan.h', 'include/volk.h'];

/** Whether the one part of the toolchain that cannot be fetched is present. */
export function hasCompiler() {
  // Visual Studio is not on PATH: CMake finds it, or the build fails and says so.
  if (process.platform === 'win32') return true;
  const compilers = process.env.CXX ? [process.env.CXX.split(' ')[0]] : ['c++', 'g++', 'clang++'];
  return compilers.some((name) => findProgram(name)) && ['make', 'ninja'].some((name) => findProgram(name));
}

/**
 * Fetches the tools and headers that are missing, and returns the variables that find them.
 *
 * @returns {Record<string, string>}
 */
export function toolchainEnv() {
  const bins = Object.entries(TOOLS)
    .filter(([, programs]) => !programs.every((program) => findProgram(program)))
    .map(([name, programs]) =>
      orAskFor(programs.join(' and '), () =>
        programsFromDebian(
          name,
          programs.map((program) => `usr/bin/${program}`),
        ),
      ),
    );
  return {
    PATH: prependPath(bins, process.env.PATH),
    CMAKE_PREFIX_PATH: prependPath([headerPrefix()], process.env.CMAKE_PREFIX_PATH),
  };
}

function headerPrefix() {
  if (process.env.VULKAN_SDK) return process.env.VULKAN_SDK;
  const installed = ['/usr', '/usr/local', '/opt/homebrew'].find((prefix) =>
    HEADERS.every((header) => existsSync(join(prefix, header))),
  );
  const fetchHeaders = () =>
    join(fromDebian('vulkan-headers', ['libvulkan-dev', 'libvulkan-volk-dev']), 'usr');
  return installed ?? orAskFor('the Vulkan headers and volk', fetchHeaders);
}

/**
 * @param {string} what
 * @param {() => string} fetch
 */
function orAskFor(what, fetch) {
  const result = attempt(fetch);
  if (result instanceof SetupError) throw new SetupError(`Install ${what}. ${result.message}`);
  return result;
}
