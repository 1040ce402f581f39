import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest, root } from '../../setup/workspace.mjs';

export const publicPackages = ['packages', 'apps']
  .flatMap((parent) => readdirSync(join(root, parent)).map((name) => join(parent, name)))
  .map((folder) => ({ folder, ...readManifest(folder) }))
  .filter((manifest) => !manifest.private);
