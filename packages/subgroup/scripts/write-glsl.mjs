import { mkdirSync, writeFileSync } from 'node:fs';
import { MATCH_GLSL } from '../dist/glsl/match.js';

const folder = new URL('../dist/include/vrdx/subgroup/', import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(
  new URL('match.glsl', folder),
  `#ifndef VRDX_SUBGROUP_MATCH\n#define VRDX_SUBGROUP_MATCH\n${MATCH_GLSL}#endif\n`,
);
