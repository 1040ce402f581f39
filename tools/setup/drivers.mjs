// Software Vulkan drivers, on which the tests run the real shaders. As a script, this fetches them
// all and prints the environment that selects each.
import { copyFileSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached } from './cache.mjs';
import { fromConda, fromDebian } from './fetch.mjs';
import { attempt, prependPath, runScript, SetupError } from './process.mjs';

/** At 1024 bits lavapipe claims 32 lanes and computes wrong results, which vrdx has to notice. */
const LAVAPIPE_VECTOR_BITS = new Map([
  ['lavapipe-4', 128],
  ['lavapipe-8', 256],
  ['lavapipe-16', 512],
  ['lavapipe-lying', 1024],
]);

export const DRIVERS = ['swiftshader', ...LAVAPIPE_VECTOR_BITS.keys()];

const BROWSER_FOLDERS = ['/usr/lib/chromium', '/usr/lib64/chromium-browser', '/opt/google/chrome'];
const SWIFTSHADER_FILES = ['libvk_swiftshader.so', 'libvulkan.so.1'];

/**
 * The variables that make a new process see the named driver and no other. The driver is fetched
 * if the cache lacks it.
 *
 * @param {string} name One of DRIVERS.
 * @returns {Record<string, string>}
 */
export function driverEnv(name) {
  if (!DRIVERS.includes(name)) throw new SetupError(`Unknown driver "${name}". Use ${DRIVERS.join(', ')}.`);
  if (process.platform !== 'linux') {
    throw new SetupError('The software drivers need Linux. Use WSL, a container or a virtual machine.');
  }
  const bits = LAVAPIPE_VECTOR_BITS.get(name);
  const { manifest, libraries } = bits ? lavapipe() : swiftShader();
  return {
    VK_DRIVER_FILES: manifest,
    ...(bits && { LP_NATIVE_VECTOR_WIDTH: String(bits) }),
    LD_LIBRARY_PATH: prependPath([libraries], process.env.LD_LIBRARY_PATH),
    // Dawn warns on stderr when this is unset.
    XDG_RUNTIME_DIR: process.env.XDG_RUNTIME_DIR || cached('runtime', (folder) => mkdirSync(folder, 0o700)),
  };
}

/**
 * Spread this after `driverEnv` to turn on Khronos validation, synchronisation checks included.
 * The layer reports on stdout.
 *
 * @returns {Record<string, string>}
 */
export function validationEnv() {
  const { layers, libraries } = lavapipe();
  return {
    VK_LAYER_PATH: layers,
    VK_INSTANCE_LAYERS: 'VK_LAYER_KHRONOS_validation',
    VK_KHRONOS_VALIDATION_VALIDATE_SYNC: 'true',
    VK_KHRONOS_VALIDATION_SYNCVAL_SHADER_ACCESSES_HEURISTIC: 'true',
    VK_KHRONOS_VALIDATION_REPORT_FLAGS: 'error,warn',
    LD_LIBRARY_PATH: prependPath([libraries], process.env.LD_LIBRARY_PATH),
  };
}

function lavapipe() {
  const prefix = fromConda('mesa-26', [
    'mesa-lavapipe=26',
    'vulkan-validation-layers=1.4',
    'libvulkan-loader',
  ]);
  const folder = cached('lavapipe-26', (draft) => {
    // Only two libraries go on the search path, so that the rest cannot shadow the system's: the
    // loader, and the newer C++ library that the layer needs in place of the one that Node loads.
    mkdirSync(join(draft, 'lib'), { recursive: true });
    for (const file of ['libvulkan.so.1', 'libstdc++.so.6']) {
      symlinkSync(join(prefix, 'lib', file), join(draft, 'lib', file));
    }
    writeDriverManifest(draft, join(prefix, 'lib/libvulkan_lvp.so'));
    const layer = JSON.parse(
      readFileSync(join(prefix, 'share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json'), 'utf8'),
    );
    layer.layer.library_path = join(prefix, 'lib/libVkLayer_khronos_validation.so');
    mkdirSync(join(draft, 'layers'));
    writeFileSync(join(draft, 'layers/validation.json'), JSON.stringify(layer));
  });
  return { ...driverIn(folder), layers: join(folder, 'layers') };
}

function swiftShader() {
  const folder = cached('swiftshader', (draft) => {
    const browser =
      BROWSER_FOLDERS.find((path) => SWIFTSHADER_FILES.every((file) => existsSync(join(path, file)))) ??
      fetchSwiftShader();
    // Copies outlive the browser that they came with.
    mkdirSync(join(draft, 'lib'), { recursive: true });
    for (const file of SWIFTSHADER_FILES) copyFileSync(join(browser, file), join(draft, 'lib', file));
    writeDriverManifest(draft, './lib/libvk_swiftshader.so');
  });
  return driverIn(folder);
}

function fetchSwiftShader() {
  const root = attempt(() => fromDebian('chromium-common', ['chromium-common']));
  if (root instanceof SetupError) {
    throw new SetupError(`${root.message}\nInstall Chromium or Google Chrome: either includes SwiftShader.`);
  }
  return join(root, 'usr/lib/chromium');
}

/** @param {string} folder */
function driverIn(folder) {
  return { manifest: join(folder, 'icd.json'), libraries: join(folder, 'lib') };
}

/**
 * @param {string} folder
 * @param {string} library
 */
function writeDriverManifest(folder, library) {
  const manifest = { file_format_version: '1.0.0', ICD: { library_path: library, api_version: '1.3.0' } };
  writeFileSync(join(folder, 'icd.json'), JSON.stringify(manifest));
}

await runScript(import.meta.url, () => {
  const drivers = Object.fromEntries(DRIVERS.map((name) => [name, driverEnv(name)]));
  console.log(JSON.stringify({ drivers, validation: validationEnv() }, null, 2));
});
