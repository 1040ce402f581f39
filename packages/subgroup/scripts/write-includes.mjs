// Runs after tsc, and writes the GLSL files that users include.
import { mkdirSync, writeFileSync } from 'node:fs';
import { includeFiles } from '../dist/glsl/includes.js';

for (const [name, text] of includeFiles()) {
  const file = new URL(`../dist/include/${name}`, import.meta.url);
  mkdirSync(new URL('.', file), { recursive: true });
  writeFileSync(file, text);
}
