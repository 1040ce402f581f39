import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DOMParser } from 'linkedom';
import { expect, test } from 'vitest';
import { jobsOf, SECTIONS, workloadOf } from '../dist/sections.js';
import { formatTargets } from '../dist/targets.js';

const FIGURES = fileURLToPath(new URL('../dist/figures.js', import.meta.url));
const TIMES = {
  cub: 2,
  default: 2.2,
  shipped: 1,
  plain: 0.8,
  skipping: 0.625,
  'TypedArray.sort': 75,
  'cuda copy': 1.6,
  pytorch: 1.1,
};

/** Made-up times for every job of these sections. */
function reportOf(sections, change = {}, name = 'A <test> & device') {
  const entries = jobsOf(sections, 0).map((job) => {
    const { section, count, operation, devices = ['vulkan', 'webgpu'] } = job;
    const own = [
      ...Object.keys(job.tunings ?? (operation ? { default: {}, copy: {} } : { shipped: {} })),
      ...(job.playcanvas ? [`playcanvas-${job.playcanvas}`] : []),
    ];
    const results = [
      ...devices.flatMap((device) => own.map((subject) => ({ device, subject }))),
      ...(job.skippingOn ? [{ device: job.skippingOn, subject: 'skipping' }] : []),
      ...(operation ? [{ device: 'cuda', subject: 'copy' }] : []),
      ...(job.cub || ['scan', 'compaction'].includes(operation) ? [{ device: 'cuda', subject: 'cub' }] : []),
      ...(['segments', 'top-k'].includes(section)
        ? ['cub', 'pytorch'].map((subject) => ({ device: 'cuda', subject }))
        : []),
      ...(section === 'segments' ? devices.map((device) => ({ device, subject: 'whole' })) : []),
      ...(section === 'host' ? [{ device: 'cpu', subject: 'TypedArray.sort' }] : []),
    ].map((result) => ({
      ...{
        ...result,
        ms:
          (TIMES[`${result.device} ${result.subject}`] ?? TIMES[result.subject] ?? 4) *
          (section === 'large' ? 10 : 1),
        scratchBytes: 4.5 * count,
      },
      ...change[result.subject],
    }));
    return { section, workload: workloadOf(job), results };
  });
  const vulkan = { identity: { device: name, driver: '1' }, hardware: true, copyBandwidth: 1e12 };
  return { date: '2026-01-02', devices: { vulkan }, entries };
}

function figures(...reports) {
  const cwd = process.env.VRDX_HOME;
  for (const [i, report] of reports.entries()) writeFileSync(join(cwd, `${i}.json`), JSON.stringify(report));
  const args = [FIGURES, ...reports.map((_, i) => `${i}.json`), '--svg', 'plot.svg'];
  return spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
}

test('every target finds its workload, and is judged in its own direction', () => {
  const rows = formatTargets(reportOf(SECTIONS.filter((name) => name !== 'renderer')))
    .split('\n')
    .slice(2);
  expect(rows).toHaveLength(19 + 19 + 8 + 49 + 18 + (22 + 34 + 4 + 1) + 4 + 17);
  expect(rows).toEqual(
    expect.arrayContaining([
      '| Vulkan, default ÷ CUB: 13,600,000 scene f32 indices | 1.100 | ≤ 0.85 | **no** |',
      '| Vulkan, default ÷ CUB: 2^24 zipf u32 pairs | 1.100 | ≤ 1.1 | yes |',
      '| WebGPU ÷ Vulkan: 2^24 tile-depth u64 pairs | 1.000 | ≤ 1.15 | yes |',
      '| Default limits, default ÷ skipping: 2^24 culled f32 indices | 3.520 | ≤ 1 | **no** |',
      '| WebGPU, default ÷ CUB: 2^25 uniform u32 keys | 1.100 | ≤ 0.958 | **no** |',
      '| Vulkan, shipped ÷ CUB: 2^25 timestamps u64 pairs | 0.500 | ≤ 0.515 | yes |',
      '| Vulkan ÷ CUB: compaction of 2^20 flags, half kept | 1.100 | ≤ 1.2 | yes |',
      '| Vulkan ÷ a copy: gather of 2^23 items of 48 bytes, in order | 1.375 | ≤ 1.25 | **no** |',
      '| WebGPU ÷ a copy: 2^20 ranges of 2^24 keys, most empty | 1.375 | ≤ 1.2 | **no** |',
      '| Vulkan ÷ PyTorch: rows of 2^21 x 8 pairs | 2.000 | ≤ 1 | **no** |',
      '| WebGPU ÷ CUB: 2^24 pairs in power-law segments | 1.100 | ≤ 0.396 | **no** |',
      '| Vulkan ÷ one array: 2^24 pairs in mostly-empty segments | 0.550 | ≤ 1.5 | yes |',
      '| WebGPU ÷ CUB: top 2^10 of 2^25 uniform f32 keys | 1.100 | ≤ 1.2 | yes |',
      '| Vulkan ÷ PyTorch: top 8 of 2^16 x 256 uniform f32 keys | 2.000 | ≤ 0.6 | **no** |',
      '| Vulkan ÷ uniform keys: top 2^10 of 2^25 sorted f32 keys | 1.000 | ≤ 3 | yes |',
      '| Vulkan ÷ CUB: 2^25 normal f16 indices | 1.100 | ≤ 1 | **no** |',
      '| WebGPU, default ÷ PlayCanvas portable: 2^22 uniform u32 pairs | 0.550 | ≤ 1 | yes |',
      '| Vulkan, shipped ÷ plain, at worst (2^25 uniform u32 keys) | 1.250 | ≤ 1.2 | **no** |',
      '| WebGPU, shipped ÷ skipping on adversarial keys, at worst (2^25 fool-sampling u32 keys) | 1.600 | ≤ 2 | yes |',
      '| Vulkan, time per key ÷ that at 2^25: 2^28 uniform u32 pairs | 1.250 | ≤ 1.1 | **no** |',
      '| WebGPU, default, scratch ÷ data, at worst (2^25 uniform u32 keys) | 1.125 | ≤ 1.15 | yes |',
      '| TypedArray.sort ÷ Vulkan with transfers: 2^25 uniform u32 keys | 75 | ≥ 100 | **no** |',
      '| TypedArray.sort ÷ WebGPU with transfers: 2^25 uniform u32 keys | 75 | ≥ 50 | yes |',
    ]),
  );
});

test('a sort that failed meets no target', () => {
  const failed = { ms: undefined, scratchBytes: undefined, error: 'Wrong output' };
  expect(formatTargets(reportOf(SECTIONS, { shipped: failed, default: failed }))).not.toMatch(/yes/);
});

test('a later run replaces its workloads in the tables and the plot', () => {
  const { stdout } = figures(reportOf(SECTIONS), reportOf(['cub'], { cub: { ms: 4 } }));
  expect(stdout).toMatch(/from 2 runs/);
  expect(stdout.match(/^## .*/m)[0]).toBe('## Skewed keys');
  expect(stdout).toContain(
    '| 2^24 morton u32 pairs | 2.00 | 2.20 (1.10) | 1.00 | 2.20 (1.10) | 1.00 | 2.20 (3.52) |',
  );
  expect(stdout).toContain('| 2^25 uniform u32 keys | 4.00 | 1.00 (0.25) | 2.20 (0.55) |');
  expect(stdout).toContain('| scan of 2^25 words | 2.00 | 1.60 | 2.20 (1.10) | 2.20 (1.10) |');
  expect(stdout).toContain('| 8,160 ranges of 2^24 keys |  | 1.60 | 2.20 (1.38) | 2.20 (1.38) |');
  expect(stdout).toContain(
    '| rows of 2^19 x 32 pairs | 2.00 | 1.10 | 2.20 (2.00) | 2.20 (2.00) | PyTorch | 0.56 |',
  );
  expect(stdout).toContain(
    '| top 50 of 2^25 uniform f32 keys |  | 2.00 | 1.10 | 2.20 (1.10) | 2.20 (1.10) | CUB |',
  );
  expect(stdout).toContain('| 2^28 uniform u32 keys | 20.0 | 10.0 (0.50) |');
  const svg = readFileSync(join(process.env.VRDX_HOME, 'plot.svg'), 'utf8');
  const plot = new DOMParser().parseFromString(svg, 'image/svg+xml');
  expect(plot.querySelectorAll('rect')).toHaveLength(33);
  expect(svg).toContain('CUB (CUDA), 4.00 ms');
  expect(svg).toContain('A &lt;test&gt; &amp; device');
});

test('runs of two devices, and other JSON, are refused', () => {
  const mixed = figures(reportOf(['cub']), reportOf(['host'], {}, 'Another'));
  expect(mixed).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(/runs of one device/) });
  expect(figures([]).stderr).toMatch(/0.json is no report/);
});

test('merging keeps both rows of a workload that a section times on two devices', () => {
  const rows = (...reports) => figures(...reports).stdout.match(/^\| 2\^22 uniform u32 pairs /gm);
  expect(rows(reportOf(['playcanvas']), reportOf(['playcanvas']), reportOf(['cub']))).toHaveLength(2);
});
