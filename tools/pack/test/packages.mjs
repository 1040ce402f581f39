import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest, root } from '../../setup/workspace.mjs';

export const publicPackages = ['packages', 'apps']
  .flatMap((parent) => readdirSync(join(root, parent)).map((name) => readManifest(join(parent, name))))
  .filter((manifest) => !manifest.private);
