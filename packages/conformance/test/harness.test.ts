// The suite has to be able to fail.
import { caseNames, runConformance } from '@vrdx/conformance';
import type { Backend } from '@vrdx/core';
import { afterAll, expect, inject, test } from 'vitest';
import { runIsolated, type Supervision } from '../dist/node/isolate.js';
import { open } from '../dist/node/setup.js';
import type { CaseResult } from '../dist/run.js';
import { HOMES } from './plan.ts';

test.each(['webgpu', 'vulkan'] as const)('every case runs on %s', (backend) => {
  expect(caseNames().filter((name) => !HOMES[backend][name.split('/')[1]])).toEqual([]);
});

const { backend, close } = await open({ backend: 'vulkan' });
afterAll(close);

type Launches = Parameters<Backend['record']>[1];

/** Only a sort of four passes has this many launches, so the self-check is spared. */
const faulty = (change: (launches: Launches) => Launches): Backend => ({
  ...backend,
  record: (encoder, launches) => backend.record(encoder, launches.length >= 8 ? change(launches) : launches),
});

const oneWordOn = (launch: Launches[number]): Launches[number] => ({
  ...launch,
  bindings: launch.bindings.map((range, i) => (i === 4 ? { ...range, offset: range.offset + 4 } : range)),
});

test.each<[string, (launches: Launches) => Launches, RegExp]>([
  ['drops the last pass', (launches) => launches.slice(0, -2), /keys: \d+ of \d+ misplaced/],
  [
    'writes past the keys',
    (launches) => [...launches.slice(0, -1), ...launches.slice(-1).map(oneWordOn)],
    /guard words after the keys/,
  ],
])('a backend that %s fails', async (_, change, message) => {
  const { results } = await runConformance(faulty(change), { filter: /^spineless\/int32-keys\/every type/ });
  expect(results).toMatchObject([{ error: expect.stringMatching(message) }]);
});

const names = ['bad-input/int32-pairs/unknown option values', 'host/int32-pairs/bad input'];

async function isolated(env: Supervision['env'], timeout = 180) {
  const results: CaseResult[] = [];
  const onResult = (result: CaseResult) => results.push(result);
  const report = await runIsolated({ setup: { backend: 'vulkan' }, names }, { env, timeout, onResult });
  return { results, ...report };
}

test('what validation says is a complaint', async () => {
  const { complaints } = await isolated({
    ...inject('validation'),
    VK_KHRONOS_VALIDATION_REPORT_FLAGS: 'info',
  });
  expect(complaints).toEqual([expect.stringMatching(/Enables:.*SYNCHRONIZATION/)]);
});

test('a crash fails one case, and the others still run', async () => {
  const script = `const send = process.send.bind(process);
    process.send = (message, sent) => message.result?.name.startsWith('host/') ? process.exit(7) : send(message, sent);`;
  const { results } = await isolated({
    NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(script)}`,
  });
  expect(results.map(({ name, error }) => [name, error])).toEqual([
    [names[1], 'The process ended with code 7.'],
    [names[0], undefined],
  ]);
});
