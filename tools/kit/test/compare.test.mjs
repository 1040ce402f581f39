import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { generateItems } from '@vrdx/tuner/measure';
import { expect, test } from 'vitest';
import { generateSharedData, onAllCores } from '../dist/data.js';
import { checkInPieces } from '../dist/huge.js';
import { superviseJobs } from '../dist/supervisor.js';

const COMPARE = fileURLToPath(new URL('../dist/compare.js', import.meta.url));

test('a missing peer and a missing backend cost only their own results', () => {
  const out = join(process.env.VRDX_HOME, 'compare.json');
  const args = ['cub', 'host', 'huge', '--shrink', '20', '--filter', 'uniform u32 keys', '--out', out];
  const run = (env) => {
    const options = { encoding: 'utf8', env: { ...process.env, PATH: '', ...env } };
    const { status, stdout } = spawnSync(process.execPath, [COMPARE, ...args], options);
    const { entries } = JSON.parse(readFileSync(out, 'utf8'));
    const results = entries.flatMap(({ section, results }) =>
      results.map((result) => ({ section, ...result })),
    );
    const timed = results.filter(({ ms }) => ms > 0).map((r) => `${r.section} ${r.device} ${r.subject}`);
    return { status, stdout, timed, errors: results.flatMap(({ error }) => error ?? []) };
  };

  const { status, stdout, timed, errors } = run({});
  expect(errors).toEqual([expect.stringMatching(/vrdx-cub is not on PATH/)]);
  expect(timed).toEqual([
    ...['cub vulkan default', 'cub vulkan shipped', 'cub webgpu default', 'cub webgpu shipped'],
    ...['host vulkan shipped', 'host webgpu shipped', 'host cpu @vrdx/cpu', 'host cpu TypedArray.sort'],
    'huge vulkan shipped',
  ]);
  expect(stdout).toMatch(/9 verified, 1 failed/);
  expect(status).toBe(1);

  expect(run({ VK_DRIVER_FILES: join(process.env.VRDX_HOME, 'none.json') }).timed).toEqual([
    'host cpu @vrdx/cpu',
    'host cpu TypedArray.sort',
  ]);
});

test('after a crash, a hang or a lost device, the next job runs in a new process', async () => {
  const jobs = ['fine', 'fine', 'crash', 'hang', 'lost', 'fine'].map((seed) => ({ seed }));
  const results = [];
  const listener = { onDevices() {}, onEntry: (entry) => results.push(...entry.results) };
  await superviseJobs(jobs, 4, listener, new URL('./faulty-process.mjs', import.meta.url));
  expect(results.map(({ error }) => error)).toEqual([
    ...[undefined, undefined, 'The process ended with SIGKILL.', 'No answer in 4 s.', 'lost', undefined],
  ]);
  expect(new Set(results.flatMap(({ note }) => note ?? [])).size).toBe(3);
});

test('data that is made ahead is right, and leaves that in use alone', async () => {
  const [a, b, c] = ['zipf', 'morton', 'uniform'].map((distribution) => ({
    keyType: 'u32',
    count: 999,
    distribution,
    values: 'u32',
  }));
  for (const [spec, next] of [[a, b], [b, c], [a, c], [c], [b]]) {
    const { input } = await generateSharedData(spec, next);
    // The threads take their tasks in order, so the next data is under way by the end of this.
    await onAllCores('inspect', spec, input);
    expect([...input.keys]).toEqual([...generateItems(spec).items.keys]);
  }
});

test('checks in parts find faults at their seams', async () => {
  const spec = { keyType: 'u32', count: 2 ** 20, distribution: 'uniform', values: 'none' };
  const { items, expected } = generateItems(spec);
  const sorted = new Uint32Array(items.keys).sort();
  const seam = spec.count / 2;
  const outputs = [
    sorted,
    sorted.with(seam, sorted[seam - 1]).with(seam - 1, sorted[seam]),
    sorted.with(seam, sorted[seam - 1]),
  ];
  const verdicts = [
    undefined,
    `keys ${seam - 1} and ${seam} are out of order`,
    'items were lost, doubled or changed',
  ];

  const data = await generateSharedData(spec);
  expect(Buffer.from(data.input.keys.slice().buffer).equals(Buffer.from(items.keys.buffer))).toBe(true);
  for (const [i, output] of outputs.entries()) {
    expect(await data.check(({ keys }) => keys.set(output))).toBe(verdicts[i]);
    const read = async (_, into, offset) => into.set(output.subarray(offset / 4, offset / 4 + into.length));
    expect(await checkInPieces({ read }, spec, undefined, expected)).toBe(verdicts[i]);
  }
});
