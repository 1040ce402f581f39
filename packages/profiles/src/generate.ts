// The last step of the build: writes the table of published tunings and the JSON Schema beside this file.
import { writeFileSync } from 'node:fs';
import type { Profile } from '@vrdx/core';
import { withArchitecture } from './architecture.js';
import type { Published } from './match.js';
import { profileJsonSchema } from './schema.js';
import { readPublished } from './store.js';

function compact(profile: Profile): Published {
  const { vendor, architecture, device } = withArchitecture(profile.device);
  const sorts = profile.workloads.map(({ evidence, ...rest }) => rest);
  const others = (profile.operations ?? []).map(({ evidence, kernels, ...rest }) => rest);
  return { vendor, architecture, device, workloads: [...sorts, ...others] };
}

const published = readPublished();
if (published.skipped.length) throw new Error(published.skipped.map(({ problem }) => problem).join('\n'));
const profiles = published.profiles.map(({ profile }) => profile);

// One export for each backend, so that a bundler drops the other's.
const tables = ['webgpu', 'vulkan'].map((backend) => {
  const table = profiles.filter(({ device }) => device.backend === backend).map(compact);
  return `export const ${backend} = ${JSON.stringify(table)};\n`;
});
writeFileSync(new URL('table.js', import.meta.url), tables.join(''));
writeFileSync(new URL('profile.schema.json', import.meta.url), JSON.stringify(profileJsonSchema(), null, 2));
