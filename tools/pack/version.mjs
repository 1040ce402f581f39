// `npm run bump`: applies the changesets. They do not reach the root package, which git installs use.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runScript, SetupError } from '../setup/process.mjs';
import { install, pnpm, readManifest, root } from '../setup/workspace.mjs';

await runScript(import.meta.url, async () => {
  await install();
  if ((await pnpm(['exec', 'changeset', 'version'])) !== 0) throw new SetupError('Versioning failed.');
  const { version } = readManifest('apps/cli');
  writeFileSync(join(root, 'package.json'), `${JSON.stringify({ ...readManifest(), version }, null, 2)}\n`);
  console.log(version);
});
