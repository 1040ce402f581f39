// `npm run generate:c`: writes the plans and the SPIR-V of the C library.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { turboBuild } from '../setup/build.mjs';
import { runScript } from '../setup/process.mjs';
import { toolchainEnv } from '../setup/toolchain.mjs';
import { install, root } from '../setup/workspace.mjs';
import { writeGenerated } from '../shaders/sources.mjs';

await runScript(import.meta.url, async () => {
  await install();
  await turboBuild(['--filter=@vrdx/profiles...', '--filter=@vrdx/subgroup'], {});
  Object.assign(process.env, toolchainEnv());
  // These import what was just built.
  const { sortTable } = await import('./sort.mjs');
  const { kernelsFile, textFiles } = await import('./files.mjs');

  const table = sortTable();
  for (const [path, text] of Object.entries(textFiles(table))) writeGenerated(path, text);
  const { path, heading, text } = await kernelsFile(table);
  const file = join(root, path);
  if (!existsSync(file) || !readFileSync(file, 'utf8').startsWith(heading)) writeGenerated(path, text());
});
