// `npm run pack`: writes a tarball of every public package to dist/tarballs, and prints the commands
// that install them. Those name each file, because the shells of Windows expand no wildcard.
import { readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buildCommand } from '../setup/build.mjs';
import { quote, runScript, SetupError } from '../setup/process.mjs';
import { install, pnpm, readManifest, root } from '../setup/workspace.mjs';

/** The public packages that the command does not use. */
export const ADAPTERS = ['@vrdx/three'];

/**
 * Packs all the public packages, as they are built.
 *
 * @param {string} folder Is emptied first, so that no older version stays in it.
 * @returns {Promise<string[]>} The tarballs' paths.
 */
export async function packInto(folder) {
  rmSync(folder, { recursive: true, force: true });
  const filters = ['@vrdx/cli', ...ADAPTERS].map((name) => `--filter-prod=${name}...`);
  const args = [...filters, 'pack', '--pack-destination', folder, '--json'];
  if ((await pnpm(args, { quiet: true })) !== 0) throw new SetupError('Packing failed.');
  return readdirSync(folder).map((file) => join(folder, file));
}

/**
 * A library, and the vrdx packages that it needs. npm would look for those in its registry.
 *
 * @param {string} name Without the scope.
 * @returns {string[]}
 */
function withDependencies(name) {
  const needed = Object.keys(readManifest(`packages/${name}`).dependencies ?? {});
  const own = needed.filter((each) => each.startsWith('@vrdx/')).map((each) => basename(each));
  return [name, ...own.flatMap(withDependencies)];
}

await runScript(import.meta.url, async () => {
  await install();
  await buildCommand(ADAPTERS);
  const all = await packInto(join(root, 'dist/tarballs'));
  /** @param {string[]} names */
  const tarballsOf = (names) =>
    all.filter((path) => names.some((name) => basename(path).startsWith(`vrdx-${name}-`)));
  /** @param {string[]} paths */
  const command = (paths) => `npm install ${paths.map(quote).join(' ')}`;
  // With the adapter, npm would install three.js too.
  const forNode = all.filter((path) => !tarballsOf(['three']).includes(path));
  console.log(`In your project, for Node and the vrdx command:\n${command(forNode)}\n`);
  console.log(`For a browser:\n${command(tarballsOf(withDependencies('webgpu')))}\n`);
  console.log(`For three.js:\n${command(tarballsOf(withDependencies('three')))}`);
});
