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

test('the public packages ask for the Node of the root package', () => {
  expect([...new Set(publicPackages.map(({ engines }) => engines.node))]).toEqual([
    readManifest().engines.node,
  ]);
});

test('the root package has every entry that is meant for users', () => {
  const entries = publicPackages.flatMap(({ name, exports }) =>
    Object.keys(exports).map((subpath) => `./${name.split('/')[1]}${subpath.slice(1)}`),
  );
  const forOwnUse = /\/internal|^\.\/(cli\/|profiles(?!.*schema)|tuner\/measure)/;
  const inRoot = Object.keys(readManifest().exports);
  // GLSL includes are found by their path.
  expect(entries.filter((entry) => !forOwnUse.test(entry) && !inRoot.includes(entry))).toEqual([
    './subgroup/include/*',
  ]);
});
