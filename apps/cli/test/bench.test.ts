import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { KERNEL_HASH } from '@vrdx/core/internal';
import { profileName, searchFile, storeFolder } from '@vrdx/profiles/store';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { renderPage } from '../dist/commands/bench/page.js';
import { scratch, vrdx } from './run.js';

const bench = (line: string, options = {}) => vrdx(['bench', ...line.split(' ')], options);
const texts = (document, selector) =>
  [...document.querySelectorAll(selector)].map((node) => node.textContent);

function save(path: string, value: unknown) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(value));
}

test('--json reports rates, stages and baselines on WebGPU', async () => {
  const { code, stdout, stderr } = await bench(
    '--backend webgpu --sizes 2^10,300 --values none --stages --json',
  );
  expect(stderr).toMatch(/software driver/);
  expect(code).toBe(0);
  const { device, copyBandwidth, results } = JSON.parse(stdout);
  expect(device).toMatchObject({ hardware: false, identity: { backend: 'webgpu' } });
  expect(results.map(({ count }) => count)).toEqual([1024, 300]);
  for (const result of results) {
    expect(result).toMatchObject({ keyType: 'u32', distribution: 'uniform', stages: [{ stage: 'single' }] });
    expect(result.tuned).toBeUndefined();
    for (const sort of ['default', 'withTransfers', 'cpu', 'typedArray'])
      expect(result[sort].ms).toBeGreaterThan(0);
    const seconds = result.default.ms / 1000;
    expect(result.keysPerSecond * seconds).toBeCloseTo(result.count);
    expect(result.copyShare * copyBandwidth * seconds).toBeCloseTo(8 * result.count);
  }
});

test('16-bit keys are timed at an odd count, and a typed array sorts only the integers', async () => {
  const { code, stdout } = await bench('--backend vulkan --types f16,i16 --sizes 1001 --values none --json');
  expect(code).toBe(0);
  const [half, short] = JSON.parse(stdout).results;
  expect(half).toMatchObject({ keyType: 'f16', count: 1001, default: { path: 'plain' } });
  expect([half.typedArray, short.typedArray.ms > 0]).toEqual([undefined, true]);
});

test('a stored profile appears beside the default, and its search in the report', async () => {
  const { devices } = JSON.parse((await vrdx(['devices', '--json'])).stdout);
  const { identity } = devices.find((device) => device.identity.backend === 'vulkan');
  const shape = { workgroupSize: 32, partitionDivision: 2 };
  const workload = { keyBits: 32, values: true };
  save(join(storeFolder(), `${profileName(identity)}.json`), {
    ...{ version: 1, kernels: KERNEL_HASH, device: identity },
    workloads: [
      {
        ...{
          ...workload,
          minCount: 1,
          maxCount: 999,
          tuning: { ...shape, singleUpTo: 0, finishDivision: 3 },
        },
        evidence: { count: 500, ms: 1, defaultMs: 2, spread: 0, timer: 'timestamps' },
      },
    ],
  });
  save(searchFile(identity), [
    { ...workload, count: 500, samples: [{ ...shape, ranking: 'subgroup', ms: 7.25 }] },
  ]);

  const cwd = scratch();
  const { code, stdout } = await bench(
    '--backend vulkan --sizes 500,1000 --values u32 --stages --html report.html',
    {
      cwd,
      env: { VRDX_HOME: process.env.VRDX_HOME },
    },
  );
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /workload +default +tuned +path +spread +M keys\/s +of copy +with transfers +@vrdx\/cpu\n/,
  );
  expect(stdout).toMatch(/^500 uniform u32 pairs +[\d.,]+ +[\d.,]+ +plain +[\d.]+%/m);
  expect(stdout).toMatch(/^1,000 uniform u32 pairs +[\d.,]+ +- +single /m);
  expect(stdout).toMatch(/"tuned" uses the stored profile/);
  // Only the stored tuning runs passes on so few keys.
  expect(stdout).toMatch(/^ +scatter 4 +[\d.]+ +[\d.]+%$/m);

  const { document } = parseHTML(readFileSync(join(cwd, 'report.html'), 'utf8'));
  expect(texts(document, 'h2')).toEqual(['Throughput', 'Time per stage', 'Tuning space']);
  expect(texts(document, 'svg text')).toContain('7.25');
  expect(document.querySelectorAll('[aria-label=dot] circle')).toHaveLength(7);
  expect(document.querySelectorAll('script, link, [src], [href]')).toHaveLength(0);
});

test('names of devices and rankings stay text in the report', () => {
  const name = '</h1><script>alert(1)</script>&amp;"';
  const samples = [{ ranking: name, workgroupSize: 32, partitionDivision: 2, ms: 1 }];
  const page = renderPage(
    { device: { identity: { backend: 'vulkan', device: name }, hardware: true }, results: [] },
    [{ keyBits: 32, values: false, count: 5, samples }],
  );
  const { document } = parseHTML(page);
  expect(texts(document, 'h1, h3')).toEqual([
    `vrdx bench: ${name} (vulkan)`,
    `5 32-bit keys, ${name} ranking`,
  ]);
  expect(page).not.toContain('<script');
});

test('each distribution gets a type that suits it, and one that has none is named', async () => {
  const kinds = ({ stdout }) => JSON.parse(stdout).results.map((row) => `${row.distribution} ${row.keyType}`);
  const line = '--backend cpu --sizes 100 --values u32 --json --distributions uniform,normal,timestamps';
  expect(kinds(await bench(line))).toEqual(['uniform u32', 'normal f32', 'timestamps u64']);
  const narrowed = await bench(`${line} --types I32,f64`);
  expect(kinds(narrowed)).toEqual(['uniform i32', 'uniform f64', 'normal f64']);
  expect(narrowed.stderr).toMatch(/no i32 or f64 keys have them: timestamps/);
});

test('--keys times the keys of a file, NaNs and all, and names the path', async () => {
  const cwd = scratch();
  const bits = Uint32Array.from({ length: 20_000 }, (_, i) => Math.imul(i, 0x9e3779b1));
  writeFileSync(join(cwd, 'depths.bin'), bits);
  const { code, stdout } = await bench('--backend vulkan --keys depths.bin --type f32 --json', { cwd });
  expect(new Float32Array(bits.buffer).filter(Number.isNaN).length).toBeGreaterThan(50);
  expect(code).toBe(0);
  const own = { distribution: 'own', keyType: 'f32', count: 20_000, default: { path: 'plain' } };
  expect(JSON.parse(stdout).results).toMatchObject([
    { ...own, values: 'none' },
    { ...own, values: 'u32' },
  ]);
});

test('--keys reads a column as vrdx sort does, and refuses a file with no keys', async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, 'a.csv'), 'id,depth\n1,2.5\n2,\n3,-0.5\n');
  writeFileSync(join(cwd, 'empty.bin'), '');
  const column = await bench('--backend cpu --keys a.csv --column depth --values u32', { cwd });
  expect(column.stdout).toMatch(/^3 own f64 pairs /m);
  const empty = await bench('--backend cpu --keys empty.bin --type u32', { cwd });
  expect(empty).toMatchObject({ code: 1, stderr: expect.stringMatching(/empty.bin holds no keys/) });
});

test('--operation times each variant beside a copy', async () => {
  const { code, stdout } = await bench(
    '--backend vulkan --operation scan,compaction,gather,ranges --sizes 1,5000 --json',
  );
  expect(code).toBe(0);
  const { results } = JSON.parse(stdout);
  expect(results).toHaveLength(2 * (1 + 1 + 4 + 3));
  for (const { ms, copy } of results) expect(Math.min(ms, copy.ms)).toBeGreaterThan(0);
  const text = await bench('--backend webgpu --operation ranges --sizes 4096');
  expect(text.stdout).toMatch(/^256 ranges of 2\^12 keys, most empty +[\d.]+ +[\d.]+% +[\d.]+ +[\d.]+$/m);
});

test('--operation times rows, segments and top-k, cut to the size', { timeout: 600_000 }, async () => {
  const { code, stdout } = await bench('--backend vulkan --operation rows,segments,top-k --sizes 300');
  expect(code).toBe(0);
  const timed = stdout.match(/^.*(?= +[\d.]+ +[\d.]+% +[\d.]+ +[\d.]+$)/gm)?.map((name) => name.trim());
  expect(timed).toEqual([
    ...['37 x 8', '9 x 32', '1 x 256', '1 x 300'].map((shape) => `rows of ${shape} pairs`),
    ...['log-normal', 'power-law', 'huge-among-tiny', 'mostly-empty'].map(
      (mix) => `300 pairs in ${mix} segments`,
    ),
    ...['50 of 300', '300 of 300', '50 of 1 x 300', '100 of 1 x 300', '8 of 1 x 256'].map(
      (shape) => `top ${shape} uniform f32 keys`,
    ),
    ...['sorted', 'all-equal'].map((keys) => `top 300 of 300 ${keys} f32 keys`),
  ]);
});

test.each([
  ['--operation sum', 2, /There is no "sum". Use all, or some of scan/],
  ['--operation scan --html a.html', 2, /cannot be used with option '--html/],
  ['--operation scan --backend cpu', 2, /--backend must be auto, webgpu or vulkan/],
  ['--operation gather --backend vulkan --sizes 2^30', 1, /no room for "gather of 2\^30.*--sizes up to \d+/],
  ['--keys none.npy', 1, /Cannot read none.npy: no such file/],
  ['--keys a.npy --sizes 5', 2, /cannot be used with option '--sizes/],
  ['--type u32', 2, /For generated keys, use --types/],
  ['--sizes 1,000,000', 2, /no separators between thousands/],
  ['--types u8', 2, /There is no "u8". Use all, or some of u32/],
  ['--types u32 --distributions normal', 2, /use --types f32,f64,f16,bf16/],
  ['--backend cpu --stages', 2, /takes no --stages/],
  [
    '--backend vulkan --sizes 100,2^31',
    1,
    /2,147,483,648 uniform u32 keys do not fit .*use --sizes up to \d+/,
  ],
  ['--html missing/report.html', 1, /Cannot write missing\/report.html: no such file/],
  ['--html .', 1, /names a folder/],
])('%s is refused before anything is timed', async (line, exitCode, message) => {
  const cwd = scratch();
  const { code, stdout, stderr } = await bench(line, { cwd });
  expect(stderr).toMatch(message);
  expect([code, stdout, readdirSync(cwd)]).toEqual([exitCode, '', []]);
});
