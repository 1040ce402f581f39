// `npm run pack`: writes a tarball of every public package to dist/tarballs, and prints the commands
// that install them. Those name each file, because the shells of Windows expand no wildcard.
import { readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buildCommand } from '../setup/build.mjs';
import { quote, runScript, SetupError } from '../setup/process.mjs';
import { install, pnpm, readManifest, root } from '../setup/workspace.mjs';

/**
 * Packs the command and the packages that it uses, which are all the public ones, as they are built.
 *
 * @param {string} folder Is emptied first, so that no older version stays in it.
 * @returns {Promise<string[]>} The tarballs' paths.
 */
export async function packInto(folder) {
  rmSync(folder, { recursive: true, force: true });
  const args = ['--filter-prod=@vrdx/cli...', 'pack', '--pack-destination', folder, '--json'];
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
  await buildCommand();
  const all = await packInto(join(root, 'dist/tarballs'));
  const names = withDependencies('webgpu');
  const forBrowsers = all.filter((path) => names.some((name) => basename(path).startsWith(`vrdx-${name}-`)));
  /** @param {string[]} paths */
  const command = (paths) => `npm install ${paths.map(quote).join(' ')}`;
  console.log(`In your project, for Node and the vrdx command:\n${command(all)}\n`);
  console.log(`For a browser:\n${command(forBrowsers)}`);
});
