import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { resolveTuning } from '@vrdx/core/internal';
import { profilesFor } from '@vrdx/profiles';
import { createSorter, sort } from '@vrdx/webgpu';
import { openDevice } from '@vrdx/webgpu/node';
import { expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '../../../packages/tuner/test/simulated.js';
import { user } from './user.js';

const FOLDER = new URL('../../../packages/profiles/test/format-1/', import.meta.url);
const FILE = fileURLToPath(new URL('h100.json', FOLDER));
const PROFILE = JSON.parse(readFileSync(FILE, 'utf8'));

/** The one parameter of these files that no longer exists. */
const surviving = ({ prefixPasses, ...tuning }) => tuning;

test('a file of format 1 is imported whole, and each of its entries tunes its sorts', async () => {
  const { json } = user({ VRDX_HOME: process.env.VRDX_HOME });
  await json('profile', 'import', FILE);
  expect(await json('profile', 'show', 'webgpu-nvidia-h100')).toMatchObject(PROFILE);

  const backend = { profiles: profilesFor(PROFILE.device) };
  expect(PROFILE.workloads).toHaveLength(20);
  for (const { keyBits, values, tuning, evidence } of PROFILE.workloads) {
    const request = { keyType: `u${keyBits}`, maxCount: evidence.count, values: values ? 'u32' : 'none' };
    const whole = { ...request, order: 'ascending', bits: [0, keyBits] };
    expect(resolveTuning(backend, whole, LIMITS)).toMatchObject({
      source: 'stored',
      tuning: surviving(tuning),
    });
  }
});

test('as the profile option, one tunes a real sort', async () => {
  const profile = JSON.parse(readFileSync(new URL('lavapipe.json', FOLDER), 'utf8'));
  const device = await openDevice();
  onTestFinished(() => device.destroy());
  const sorter = await createSorter(device, { keyType: 'u32', maxCount: 1000, profile });
  expect(sorter).toMatchObject({ tuningSource: 'profile', tuning: surviving(profile.workloads[0].tuning) });
  const keys = Uint32Array.from({ length: 1000 }, (_, i) => (i * 7919) % 1009);
  const expected = keys.toSorted();
  await sort(device, keys, { profile });
  expect(keys).toEqual(expected);
});
