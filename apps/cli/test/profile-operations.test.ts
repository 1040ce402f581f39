import { createCompactor, createGatherer, createRangeFinder, createScan } from '@vrdx/webgpu';
import { backendOf } from '@vrdx/webgpu/backend';
import { openDevice } from '@vrdx/webgpu/node';
import { expect, onTestFinished, test } from 'vitest';
import { exampleOperation, exampleProfile } from '../../../packages/profiles/test/example.js';
import { user } from './user.js';

const operations = [
  exampleOperation('of a later release', 'u32', { division: 9 }),
  exampleOperation('scan', 'u32', { division: 3, gone: 1 }),
  exampleOperation('compaction', 'u32', { division: 5 }),
  exampleOperation('gather', 'fours', { division: 2 }),
  { ...exampleOperation('ranges', 'few', { division: 7 }), maxCount: 1000 },
];

test('a stored entry tunes its own operation, variant and sizes alone', async () => {
  const probe = await openDevice();
  const profile = { ...exampleProfile(backendOf(probe).info.identity), operations };
  probe.destroy();
  const { json, put } = user({ VRDX_HOME: process.env.VRDX_HOME });
  await json('profile', 'import', put('p.json', profile));

  const device = await openDevice();
  onTestFinished(() => device.destroy());
  const maxCount = 1000;
  const ranges = { keyType: 'u32', rangeCount: 10 } as const;
  const made = [
    await createScan(device, { maxCount }),
    await createCompactor(device, { maxCount, profile }),
    await createGatherer(device, { maxCount, stride: 48 }),
    await createRangeFinder(device, { maxCount, ...ranges }),
    await createGatherer(device, { maxCount, stride: 12 }),
    await createRangeFinder(device, { maxCount: maxCount + 1, ...ranges }),
  ];
  expect(made.map(({ tuningSource }) => tuningSource).join()).toBe(
    'stored,profile,stored,stored,default,default',
  );
  expect(made.slice(0, 4).map(({ tuning }) => tuning.division)).toEqual([3, 5, 2, 7]);
});

test('the commands show the entries, name only the stale operation, and refuse a bad tuning', async () => {
  const { run, put } = user();
  const stale = operations.map((entry) =>
    entry.operation === 'gather' ? { ...entry, kernels: 'old' } : entry,
  );
  const imported = await run('profile', 'import', put('p.json', { ...exampleProfile(), operations: stale }));
  expect(imported).toMatchObject({ code: 0, stderr: expect.stringContaining('other kernels (gather).') });
  expect((await run('profile', 'show', 'acme')).stdout).toMatch(
    /compaction \(u32\), for counts.*\n {2}division=5/,
  );

  const bad = { ...exampleProfile(), operations: [exampleOperation('scan', 'u32', { division: 4 })] };
  expect(await run('profile', 'import', put('bad.json', bad))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('operations[0]: division is 4'),
  });
});
