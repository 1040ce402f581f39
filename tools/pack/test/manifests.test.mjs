import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readManifest, root } from '../../setup/workspace.mjs';
import { publicPackages } from './packages.mjs';

test('the root package, which git installs use, has the dependencies of the public packages', () => {
  const { catalog } = parse(readFileSync(join(root, 'pnpm-workspace.yaml'), 'utf8'));
  const needed = publicPackages
    .flatMap((manifest) => Object.entries(manifest.dependencies ?? {}))
    .filter(([name]) => !name.startsWith('@vrdx/'))
    .map(([name, range]) => `${name}@${range === 'catalog:' ? catalog[name] : range}`);
  const declared = Object.entries(readManifest().dependencies).map(([name, range]) => `${name}@${range}`);
  expect(declared.toSorted()).toEqual([...new Set(needed)].toSorted());
});

test('the public packages have the version of the root package', () => {
  expect([...new Set(publicPackages.map(({ version }) => version))]).toEqual([readManifest().version]);
});
