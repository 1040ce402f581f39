// `npm run pack`: writes a tarball of every public package to dist/tarballs.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildCommand } from '../setup/build.mjs';
import { runScript, SetupError } from '../setup/process.mjs';
import { install, pnpm, root } from '../setup/workspace.mjs';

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

await runScript(import.meta.url, async () => {
  await install();
  await buildCommand();
  console.log((await packInto(join(root, 'dist/tarballs'))).join('\n'));
});
