// `npm run kit`: packs what a Linux GPU machine with no Node and no network needs into .kit/.
import { createHash } from 'node:crypto';
import {
  copyFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { machine } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from '../setup/build.mjs';
import { cached } from '../setup/cache.mjs';
import { fromConda, fromDebian } from '../setup/fetch.mjs';
import { capture, findProgram, notice, runScript, SetupError } from '../setup/process.mjs';
import { install, root } from '../setup/workspace.mjs';
import { ENTRY_PACKAGES, listContents } from './contents.mjs';

const MAX_BYTES = 60e6;
/** The release of CUB. The CUDA toolkit's own is older. */
const CCCL = '3.2.0';
/** The Vulkan loader, and the libraries that NVIDIA's driver loads even with no display. */
const LOADERS = [
  ...['libvulkan1', 'libegl1', 'libglvnd0', 'libopengl0', 'libgl1', 'libglx0', 'libgles2'],
  ...['libx11-6', 'libxext6', 'libxcb1', 'libxau6', 'libxdmcp6', 'libbsd0', 'libmd0'],
];

/** @param {string | Uint8Array} content */
const hash = (content) => createHash('sha256').update(content).digest('hex').slice(0, 16);

/**
 * @param {string} file
 * @param {string} folder
 * @param {string[]} paths
 */
function archive(file, folder, paths) {
  capture(['tar', '-czf', file, '--hard-dereference', '-C', folder, '--null', '-T', '-'], {
    input: paths.join('\0'),
  });
}

/**
 * The archive of something that seldom changes, made once for each `version`.
 *
 * @param {string} name
 * @param {string} version
 * @param {(file: string, staging: string) => void} write
 */
function cachedArchive(name, version, write) {
  const folder = cached(`kit-${name}-${hash(version)}`, (draft) => {
    notice(`Packing ${name}`);
    const staging = join(draft, 'staging');
    mkdirSync(join(staging, 'bin'), { recursive: true });
    write(join(draft, 'archive'), staging);
    rmSync(staging, { recursive: true });
  });
  return join(folder, 'archive');
}

function runtimeArchive() {
  return cachedArchive('runtime', [process.version, process.arch, ...LOADERS].join(), (file, staging) => {
    capture(['strip', '-o', join(staging, 'bin/node'), process.execPath]);
    const libraries = join(
      fromDebian(`kit-loaders-${hash(LOADERS.join())}`, LOADERS),
      `usr/lib/${machine()}-linux-gnu`,
    );
    cpSync(libraries, join(staging, 'lib'), { recursive: true, verbatimSymlinks: true });
    archive(file, staging, ['bin', 'lib']);
  });
}

/** @param {string} architecture */
function cubArchive(architecture) {
  const folder = join(root, 'tools/peers/cub');
  const sources = readdirSync(folder).map((name) => readFileSync(join(folder, name)));
  const version = [capture(['nvcc', '--version']), CCCL, architecture, ...sources].join();
  return cachedArchive('cub', version, (file, staging) => {
    const headers = join(fromConda(`cccl-${CCCL}`, [`cccl=${CCCL}`]), 'include/cccl');
    capture([
      ...['nvcc', '-O3', '-std=c++17', `-arch=${architecture}`, `-I${headers}`],
      ...['-o', join(staging, 'bin/vrdx-cub'), join(folder, 'main.cu')],
    ]);
    archive(file, staging, ['bin']);
  });
}

await runScript(import.meta.url, async (args) => {
  const { values: flags } = parseArgs({
    args,
    options: {
      out: { type: 'string', default: join(root, '.kit') },
      'cuda-arch': { type: 'string', default: 'sm_90' },
      'no-cub': { type: 'boolean' },
      'no-build': { type: 'boolean' },
    },
  });
  if (process.platform !== 'linux')
    throw new SetupError('The kit holds programs of this machine: pack it on Linux.');
  if (!flags['no-cub'] && !findProgram('nvcc')) {
    throw new SetupError("Install CUDA's nvcc to build the CUB benchmark, or give --no-cub.");
  }
  if (!flags['no-build']) {
    await install();
    await build(ENTRY_PACKAGES.map((folder) => `--filter={./${folder}}...`));
  }

  const { code, dependencies } = listContents();
  const parts = {
    runtime: runtimeArchive(),
    dependencies: cachedArchive('dependencies', dependencies.join(), (file) =>
      archive(file, root, dependencies),
    ),
    ...(!flags['no-cub'] && { cub: cubArchive(flags['cuda-arch']) }),
  };
  const out = resolve(flags.out);
  const fileOf = (/** @type {string} */ name) => join(out, `${name}.tar.gz`);
  mkdirSync(out, { recursive: true });
  rmSync(fileOf('cub'), { force: true });
  for (const [name, file] of Object.entries(parts)) copyFileSync(file, fileOf(name));
  archive(fileOf('code'), root, code);
  copyFileSync(join(root, 'tools/kit/run.sh'), join(out, 'run'));
  writeFileSync(join(out, 'id'), hash([...Object.values(parts), hash(readFileSync(fileOf('code')))].join()));

  const bytes = readdirSync(out).reduce((sum, name) => sum + statSync(join(out, name)).size, 0);
  const size = `${(bytes / 1e6).toFixed(1)} MB`;
  if (bytes > MAX_BYTES)
    throw new SetupError(`The kit takes ${size}, and its limit is ${MAX_BYTES / 1e6} MB.`);
  notice(`Packed ${size} into ${out}`);
});
