// Which files of the checkout the kit holds. They keep pnpm's layout, whose links are relative.
import { existsSync, realpathSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { readManifest, root } from '../setup/workspace.mjs';

export const ENTRY_PACKAGES = ['apps/cli', 'packages/conformance', 'tools/kit'];

/**
 * Of the two large dependencies, only what runs here.
 *
 * @type {Record<string, string[]>}
 */
const SUBSETS = {
  webgpu: ['package.json', 'LICENSE.md', 'index.js', `dist/${process.platform}-${process.arch}`],
  playcanvas: ['package.json', 'LICENSE', 'build/playcanvas.min.mjs'],
};

/** @returns {{ code: string[], dependencies: string[] }} Paths from the root of the checkout. */
export function listContents() {
  /** @type {ReturnType<typeof listContents>} */
  const contents = { code: [], dependencies: [] };
  const folders = new Set(ENTRY_PACKAGES);
  for (const folder of folders) {
    const { name, files, dependencies = {}, peerDependencies = {} } = readManifest(folder);
    const fetched = folder.startsWith(`node_modules${sep}`);
    const paths = fetched ? contents.dependencies : contents.code;
    const wanted = fetched ? (SUBSETS[name] ?? ['.']) : ['package.json', ...files];
    paths.push(...wanted.map((file) => join(folder, file)).filter((path) => existsSync(join(root, path))));

    const modules = fetched ? folder.slice(0, -name.length) : join(folder, 'node_modules');
    for (const dependency of Object.keys({ ...dependencies, ...peerDependencies })) {
      const link = join(modules, dependency);
      if (dependency.startsWith('@types/') || !existsSync(join(root, link))) continue;
      paths.push(link);
      folders.add(relative(root, realpathSync(join(root, link))));
    }
  }
  return contents;
}
