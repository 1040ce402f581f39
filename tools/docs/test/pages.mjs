import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { root } from '../../setup/workspace.mjs';

const inside = (folder) => readdirSync(join(root, folder)).map((name) => `${folder}/${name}`);

/** Every Markdown page that users read, as a path from the root. */
export const pages = [
  'README.md',
  'examples/README.md',
  ...inside('docs').filter((path) => path.endsWith('.md')),
  ...['packages', 'apps', 'tools'].flatMap(inside).map((folder) => `${folder}/README.md`),
].filter((path) => existsSync(join(root, path)));

export const readPage = (page) => readFileSync(join(root, page), 'utf8');

/** The tokens of the given types, at any depth. */
export function tokensOf(markdown, ...types) {
  const tokens = [];
  marked.walkTokens(marked.lexer(markdown), (token) => void tokens.push(token));
  return tokens.filter((token) => types.includes(token.type));
}
