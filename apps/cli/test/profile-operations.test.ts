import { writeFileSync } from 'node:fs';
import { createCompactor, createGatherer, createRangeFinder, createScan, createTopK } from '@vrdx/webgpu';
import { backendOf } from '@vrdx/webgpu/backend';
import { openDevice } from '@vrdx/webgpu/node';
import { expect, onTestFinished, test } from 'vitest';
import { exampleOperation, exampleProfile } from '../../../packages/profiles/test/example.js';
import { user } from './user.js';

const operations = [
  exampleOperation('of a later release', 'u32', { division: 9 }),
  exampleOperation('scan', 'u32', { division: 3, gone: 1 }),
  exampleOperation('compaction', 'u32', { division: 5 }),
  exampleOperation('top-k', '32-bit keys', { groupsFrom: 77 }),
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
  expect(await createTopK(device, { maxCount: 50, keyType: 'u32', k: 1 })).toMatchObject({
    tuningSource: 'stored',
    tuning: { groupsFrom: 77 },
  });
});

test('the commands show the entries, name only the stale operation, and refuse a bad tuning', async () => {
  const { run, put } = user();
  const stale = operations.map((entry) =>
    entry.operation === 'gather' ? { ...entry, kernels: 'old' } : entry,
  );
  const imported = await run('profile', 'import', put('p.json', { ...exampleProfile(), operations: stale }));
  expect(imported).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^.*other kernels.*autotune --operation gather.*\n$/),
  });
  expect((await run('profile', 'show', 'acme')).stdout).toMatch(
    /compaction \(u32\), for counts.*\n {2}division=5/,
  );

  const bad = { ...exampleProfile(), operations: [exampleOperation('scan', 'u32', { division: 4 })] };
  expect(await run('profile', 'import', put('bad.json', bad))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('operations[0]: division is 4'),
  });
});

test('autotune --operation stores an entry for each variant, and keeps all others', async () => {
  const { run, json, put } = user();
  const tune = ['autotune', '--backend', 'vulkan', '--operation', 'ranges', '--sizes', '1000'];
  const { profile: first } = await json(...tune);
  expect(first.workloads).toEqual([]);
  expect(first.operations).toMatchObject(
    ['few', 'many'].map((variant) => ({
      operation: 'ranges',
      variant,
      minCount: 0,
      evidence: { count: 1000 },
    })),
  );

  const { workloads } = exampleProfile();
  await json('profile', 'import', put('p.json', { ...first, workloads, operations: [operations[1]] }));
  expect((await run(...tune)).stdout).toMatch(/1,000 ranges \(few\) +[\d.]+ +[\d.]+/);
  const merged = await json('profile', 'show', '--backend', 'vulkan');
  expect(merged.workloads).toEqual(workloads);
  expect(merged.operations.map(({ operation }) => operation)).toEqual(['ranges', 'ranges', 'scan']);
  expect(await run(...tune, '--only', 'keys')).toMatchObject({ code: 2 });
});

test("autotune --operation top-k stores none of its last sort's parameters", {
  timeout: 600_000,
}, async () => {
  const { run, json } = user();
  const { profile } = await json('autotune', '--backend', 'vulkan', '--operation', 'top-k', '--sizes', '20');
  expect(
    profile.operations.map(({ operation, variant, tuning }) => [operation, variant, ...Object.keys(tuning)]),
  ).toEqual(
    ['32-bit keys', '32-bit rows', '64-bit keys', '64-bit rows'].map((variant) => [
      'top-k',
      variant,
      'groupsFrom',
      'selectUpTo',
    ]),
  );
  expect(await run('autotune', '--operation', 'columns')).toMatchObject({ code: 2 });
});

test.each(['rows', 'segments'])('after autotune --operation %s, they take its entry', async (operation) => {
  const { json } = user();
  const common = ['--backend', 'vulkan', '--operation', operation, '--sizes', '20000'];
  const { path, profile } = await json('autotune', ...common, '--quick', '--budget', '1');
  expect(profile.operations).toMatchObject([{ operation, variant: '32-bit pairs' }]);
  profile.operations[0].tuning.partitionDivision = 3;
  writeFileSync(path, JSON.stringify(profile));
  const { results } = await json('bench', ...common);
  expect(new Set(results.map(({ tuning }) => tuning.partitionDivision))).toEqual(new Set([3]));
});
