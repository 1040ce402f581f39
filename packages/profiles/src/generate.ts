// The last step of the build: writes the table of published tunings and the JSON Schema beside this file.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Profile } from '@vrdx/core';
import { withArchitecture } from './architecture.js';
import { readProfileFile } from './file.js';
import type { Published } from './match.js';
import { profileJsonSchema } from './schema.js';

function compact(profile: Profile): Published {
  const { vendor, architecture, device } = withArchitecture(profile.device);
  return { vendor, architecture, device, workloads: profile.workloads.map(({ evidence, ...rest }) => rest) };
}

const data = fileURLToPath(new URL('../data', import.meta.url));
const profiles = readdirSync(data)
  .filter((name) => name.endsWith('.json'))
  .sort()
  .map((name) => readProfileFile(join(data, name)));

// One export for each backend, so that a bundler drops the other's.
const tables = ['webgpu', 'vulkan'].map((backend) => {
  const table = profiles.filter(({ device }) => device.backend === backend).map(compact);
  return `export const ${backend} = ${JSON.stringify(table)};\n`;
});
writeFileSync(new URL('table.js', import.meta.url), tables.join(''));
writeFileSync(new URL('profile.schema.json', import.meta.url), JSON.stringify(profileJsonSchema(), null, 2));
