import type { Profile } from '@vrdx/core';
import { profileName } from '@vrdx/profiles/store';
import { jsonText } from '../../profiles/store.js';
import { PACKAGE_PROFILE } from './npm.js';

/** The files of a profile package. Only JSON holds the device's own names; prose uses `profileName`. */
export function packageFiles(profile: Profile, name: string, version: string): Record<string, string> {
  const { backend } = profile.device;
  const description = `A vrdx tuning profile: ${profileName(profile.device)}`;
  return {
    'package.json': jsonText({
      name,
      version,
      description,
      keywords: ['vrdx', 'vrdx-profile', backend],
      license: 'MIT',
      type: 'module',
      sideEffects: false,
      exports: {
        '.': { types: './index.d.ts', default: './index.js' },
        [`./${PACKAGE_PROFILE}`]: `./${PACKAGE_PROFILE}`,
        './package.json': './package.json',
      },
    }),
    [PACKAGE_PROFILE]: jsonText(profile),
    // A copy, because Node 20 and bundlers disagree on how to import JSON.
    'index.js': `export default ${JSON.stringify(profile)};\n`,
    'index.d.ts': 'declare const profile: unknown;\nexport default profile;\n',
    'README.md': `# ${name}

${description}.

Store it for the device with \`vrdx profile import ${name}\`, or pass it to a sort:

\`\`\`js
import { sort } from '@vrdx/${backend}';
import profile from ${JSON.stringify(name)};

await sort(device, keys, { profile });
\`\`\`
`,
  };
}
