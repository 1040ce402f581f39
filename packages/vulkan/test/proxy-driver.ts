// Builds and steers proxy-driver.cpp, which stands between vrdx and the software driver of the tests.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const [OUT_OF_HOST_MEMORY, OUT_OF_DEVICE_MEMORY, DEVICE_LOST] = [-1, -2, -4];

const NAME_BYTES = 64;
const FIELDS = ['calls', 'failures', 'failAt', 'result', 'held', 'noted'];
const ROW_BYTES = NAME_BYTES + 8 * FIELDS.length;

const OBJECTS = [
  ...[
    'Device',
    'Buffer',
    'PipelineLayout',
    'PipelineCache',
    'ShaderModule',
    'CommandPool',
    'Fence',
    'QueryPool',
  ].map((kind) => [kind, `vkCreate${kind}`, `vkDestroy${kind}`]),
  ['Memory', 'vkAllocateMemory', 'vkFreeMemory'],
  ['Pipeline', 'vkCreateComputePipelines', 'vkDestroyPipeline'],
];

/** Several test files need it, so it is compiled once for each version of its source. */
function compileProxy() {
  const source = fileURLToPath(new URL('proxy-driver.cpp', import.meta.url));
  const version = createHash('sha256').update(readFileSync(source)).digest('hex').slice(0, 16);
  const headers = process.env.CMAKE_PREFIX_PATH.split(delimiter).map((prefix) => `-I${prefix}/include`);
  const flags = ['-std=c++20', '-shared', '-fPIC', '-Wl,-z,nodelete', ...headers];
  const library = fileURLToPath(new URL(`../build/proxy-driver-${version}.so`, import.meta.url));
  if (!existsSync(library)) {
    // Another test file may be compiling it too.
    const draft = `${library}.${process.pid}`;
    mkdirSync(dirname(library), { recursive: true });
    execFileSync('c++', [...flags, source, '-o', draft]);
    renameSync(draft, library);
  }
  return library;
}

/** Call it at the top of a test file. A process with `env` sees the proxy; the rest works once one has loaded it. */
export function buildProxyDriver() {
  const folder = mkdtempSync(join(tmpdir(), 'vrdx-proxy-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const [manifest, table] = ['proxy.json', 'table'].map((name) => join(folder, name));
  const library = compileProxy();
  const real = JSON.parse(readFileSync(process.env.VK_DRIVER_FILES, 'utf8'));
  writeFileSync(manifest, JSON.stringify({ ...real, ICD: { ...real.ICD, library_path: library } }));

  const locate = (name, field) => {
    const bytes = readFileSync(table);
    const row = bytes.indexOf(`${name}\0`);
    if (row % ROW_BYTES) throw new Error(`The proxy does not watch ${name}`);
    return [bytes, row + NAME_BYTES + 8 * FIELDS.indexOf(field)];
  };
  const get = (name, field) => {
    const [bytes, position] = locate(name, field);
    return Number(bytes.readBigInt64LE(position));
  };
  const set = (name, field, value) => {
    const file = openSync(table, 'r+');
    writeSync(file, BigInt64Array.of(BigInt(value)), 0, 8, locate(name, field)[1]);
    closeSync(file);
  };

  return {
    env: {
      VK_DRIVER_FILES: manifest,
      PROXY_TABLE: table,
      PROXY_DRIVER: resolve(dirname(process.env.VK_DRIVER_FILES), real.ICD.library_path),
    },
    calls: (name) => get(name, 'calls'),
    /**
     * Of the last call: the size of a buffer or of a cache's data, the sum of a copy's offsets and size, or the
     * number of a device's core features.
     */
    noted: (name) => get(name, 'noted'),
    /** The commands so far that followed another with no barrier between them. */
    unordered: () => get('vkCmdPipelineBarrier', 'noted'),
    /** Makes the nth call from now fail. */
    fail(name, result, nth = 1) {
      set(name, 'result', result);
      set(name, 'failAt', get(name, 'calls') + nth);
    },
    /** Blocks calls until the returned function is called. */
    hold(name) {
      set(name, 'held', 1);
      return () => set(name, 'held', 0);
    },
    /** The number of Vulkan objects of each kind of which there are any. */
    objects() {
      const counts = OBJECTS.map(([kind, create, destroy]) => [
        kind,
        get(create, 'calls') - get(create, 'failures') - get(destroy, 'calls'),
      ]);
      return Object.fromEntries(counts.filter(([, count]) => count));
    },
  };
}
