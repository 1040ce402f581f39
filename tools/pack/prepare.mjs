// The root package's `prepare` script. `npm install <git URL>` installs the root package alone, so
// this unpacks the real packages inside it, behind entry files that re-export them. Their
// third-party dependencies are the root package's own.
import { copyFileSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { buildCommand } from '../setup/build.mjs';
import { runScript } from '../setup/process.mjs';
import { install, readManifest, root } from '../setup/workspace.mjs';
import { ADAPTERS, packInto } from './pack.mjs';

const OUTPUT = join(root, 'dist/package');

/** Package managers also run `prepare` when they install the checkout's own dependencies. */
function isInstallInCheckout() {
  const { INIT_CWD, npm_command: command } = process.env;
  return command !== 'pack' && INIT_CWD !== undefined && `${realpathSync(INIT_CWD)}${sep}`.startsWith(root);
}

async function unpackPackages() {
  // Not imported above, because it is not installed when this script starts.
  const { extract } = await import('tar');
  const tarballs = join(OUTPUT, 'tarballs');
  for (const file of await packInto(tarballs)) {
    const name = basename(file).replace(/^vrdx-(.+?)-\d+\.\d+\.\d+.*$/, '@vrdx/$1');
    const cwd = join(OUTPUT, 'node_modules', name);
    mkdirSync(cwd, { recursive: true });
    await extract({ file, cwd, strip: 1 });
  }
  rmSync(tarballs, { recursive: true });
}

function writeEntries() {
  const { bin, exports } = readManifest();
  for (const [subpath, files] of Object.entries(exports)) {
    if (subpath.endsWith('.json')) continue;
    for (const file of Object.values(files)) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), `export * from '@vrdx/${subpath.slice('./'.length)}';\n`);
    }
  }
  // JSON cannot re-export, and no export may point into a node_modules folder.
  const schema = join(OUTPUT, 'node_modules/@vrdx/profiles/dist/profile.schema.json');
  copyFileSync(schema, join(root, exports['./profiles/profile.schema.json']));
  const command = "#!/usr/bin/env node\nimport './node_modules/@vrdx/cli/bin/vrdx.js';\n";
  writeFileSync(join(root, bin.vrdx), command, { mode: 0o755 });
}

await runScript(import.meta.url, async () => {
  if (isInstallInCheckout()) return;
  await install();
  await buildCommand(ADAPTERS);
  rmSync(OUTPUT, { recursive: true, force: true });
  await unpackPackages();
  writeEntries();
});
