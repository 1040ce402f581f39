import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { slug } from 'github-slugger';
import { expect, test } from 'vitest';
import { root } from '../../setup/workspace.mjs';
import { pages, readPage, tokensOf } from './pages.mjs';

function leadsSomewhere(page, href) {
  if (URL.canParse(href)) return true;
  const [path, anchor] = href.split('#');
  const target = path ? join(dirname(page), path) : page;
  if (!existsSync(join(root, target))) return false;
  if (!anchor || !target.endsWith('.md')) return true;
  return tokensOf(readPage(target), 'heading').some(({ text }) => slug(text) === anchor);
}

test('a link to a missing file or heading is caught', () => {
  const links = ['absent.md', 'api.md#absent', '#absent', 'api.md#errors'];
  expect(links.filter((href) => leadsSomewhere('docs/cli.md', href))).toEqual(['api.md#errors']);
});

test.each(pages)('%s links only to files and headings that exist', (page) => {
  const links = tokensOf(readPage(page), 'link', 'image').map(({ href }) => href);
  expect(links.filter((href) => !leadsSomewhere(page, href))).toEqual([]);
});

test.each(pages.filter((page) => /^(packages|apps)\//.test(page)))(
  '%s links to nothing that its tarball lacks',
  (page) => {
    const links = tokensOf(readPage(page), 'link', 'image').map(({ href }) => href);
    expect(links.filter((href) => href.startsWith('..'))).toEqual([]);
  },
);

test('no page installs vrdx from the registry, which does not have it', () => {
  expect(pages.filter((page) => /npm (install|i|add) (--?\S+ )*@?vrdx/.test(readPage(page)))).toEqual([]);
});
