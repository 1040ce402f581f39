import * as cpu from '@vrdx/cpu';
import { expect, test } from 'vitest';
import { HOST_CASES } from '../dist/cases/host.js';
import { Random } from '../dist/random.js';

test.each(HOST_CASES.map((each) => [each.name, each] as const))('%s', async (name, { run }) => {
  await expect(run({ host: cpu, random: new Random(name) })).resolves.toBeUndefined();
});
