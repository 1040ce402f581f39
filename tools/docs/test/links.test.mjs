import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../setup/workspace.mjs';
import { pages, readPage, tokensOf } from './pages.mjs';

test.each(pages)('%s links only to files that exist', (page) => {
  const broken = tokensOf(readPage(page), 'link', 'image')
    .map(({ href }) => href.split('#')[0])
    .filter((path) => !URL.canParse(path) && !existsSync(join(root, dirname(page), path)));
  expect(broken).toEqual([]);
});
