import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Profile } from '@vrdx/core';
import { profileName } from '@vrdx/profiles/store';
import * as walk from 'empathic/walk';
import { jsonText } from '../../profiles/store.js';

const PACKAGE = '@vrdx/profiles';
const FOLDER = 'packages/profiles';

/** The root of the vrdx checkout that holds the working folder, if one does. */
export function findCheckout(): string | undefined {
  return walk.up('.').find((root) => {
    const manifest = join(root, FOLDER, 'package.json');
    return existsSync(manifest) && readFileSync(manifest, 'utf8').includes(`"name": "${PACKAGE}"`);
  });
}

/** What a pull request for this profile holds, by path from the checkout's root. */
export function checkoutFiles(profile: Profile): Record<string, string> {
  const name = profileName(profile.device);
  return {
    [`${FOLDER}/data/${name}.json`]: jsonText(profile),
    [`.changeset/profile-${name}.md`]: `---\n'${PACKAGE}': patch\n---\n\nShip a measured profile for ${name}.\n`,
  };
}
