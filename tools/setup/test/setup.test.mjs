import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { countTests } from '../test.mjs';
import { root } from '../workspace.mjs';
import { shell, temporaryFolder } from './helpers.mjs';

const folder = temporaryFolder();
const withDriver = (args, env) =>
  shell(root, [process.execPath, 'tools/setup/with-driver.mjs', ...args], env);

describe('the cache', async () => {
  vi.resetModules();
  vi.stubEnv('XDG_CACHE_HOME', folder);
  const { cached, cacheRoot } = await import('../cache.mjs');
  vi.unstubAllEnvs();
  const fill = (draft, file) => {
    mkdirSync(draft);
    writeFileSync(join(draft, file), '');
  };

  test('keeps nothing of a fetch that fails', () => {
    const failing = (draft) => {
      fill(draft, 'half');
      throw new Error('The network is down.');
    };
    expect(() => cached('failed', failing)).toThrow('The network is down.');
    expect(readdirSync(cacheRoot).filter((name) => name.startsWith('failed'))).toEqual([]);
  });

  test('gives the slower of two runs the folder of the faster', () => {
    const path = cached('raced', (slow) => {
      cached('raced', (fast) => fill(fast, 'fast'));
      fill(slow, 'slow');
    });
    expect(readdirSync(path)).toEqual(['fast']);
  });
});

describe('with-driver', () => {
  test('lists the drivers when given an unknown one', () =>
    expect(withDriver(['llvm', 'true'])).rejects.toMatchObject({
      code: 1,
      stderr: expect.stringContaining('swiftshader, lavapipe-4'),
    }));

  test('names the program that it needs to fetch a driver', () =>
    expect(withDriver(['lavapipe-4', 'true'], { PATH: '', XDG_CACHE_HOME: folder })).rejects.toMatchObject({
      stderr: expect.stringMatching(/^Install micromamba/),
    }));

  test.each(['lavapipe-8', 'swiftshader'])(
    '--validate turns on synchronisation checks on %s',
    async (driver) => {
      const verbose = ['env', 'VK_KHRONOS_VALIDATION_REPORT_FLAGS=info'];
      const script = "(await (await import('@vrdx/vulkan')).openDevice()).destroy()";
      const node = [process.execPath, '--input-type=module', '-e', script];
      const { stdout } = await withDriver([
        '--validate',
        driver,
        ...verbose,
        'env',
        '-C',
        'packages/vulkan',
        ...node,
      ]);
      expect(stdout).toMatch(/Enables:.*SYNCHRONIZATION/);
    },
  );
});

describe('the version of Node', () => {
  const onNode = (version) => {
    const script = `Object.defineProperty(process.versions, 'node', { value: '${version}' })`;
    return withDriver(['lavapipe-8', 'true'], {
      NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(script)}`,
    });
  };

  test.each(['18.20.8', '20.18.3', '21.7.3', '22.11.0'])('%s is refused', (version) =>
    expect(onNode(version)).rejects.toMatchObject({
      stderr: expect.stringMatching(/^vrdx needs Node .*20\.19.*22\.12/),
    }),
  );

  test.each(['20.19.0', '22.12.0', '24.0.0'])('%s will do', (version) =>
    expect(onNode(version)).resolves.toMatchObject({ stderr: '' }),
  );
});

describe('.ci/run', () => {
  test.each([
    ['0', '0', 0],
    ['1', '0', 1],
    ['0', '1', 1],
  ])('runs both parts, which fail %s and %s tests, and adds them up', async (quick, full, code) => {
    const npm = `#!/bin/sh\n[ "$1" = test ] && failed=${quick} || failed=${full}\necho "$*"\necho "2 passed, $failed failed"\nexit $failed\n`;
    writeFileSync(join(folder, 'npm'), npm, { mode: 0o755 });
    const result = await shell(root, ['bash', '.ci/run'], { PATH: `${folder}:${process.env.PATH}` }).catch(
      (error) => error,
    );
    expect([result.stdout, result.code ?? 0]).toEqual([
      `test\nrun test:full\n4 passed, ${code} failed\n`,
      code,
    ]);
  });
});

describe('the closing counts', () => {
  const file = (status, ...tests) => ({ status, assertionResults: tests.map((status) => ({ status })) });

  test.each([
    ['tests', [file('passed', 'passed', 'skipped'), file('failed', 'failed', 'failed')], 1, [1, 2, 1]],
    ['a clean run', [file('passed', 'passed', 'passed')], 0, [2, 0, 0]],
    ['files that did not load', [file('failed'), file('failed', 'skipped')], 1, [0, 2, 1]],
    ['an error outside the tests', [file('passed', 'passed')], 1, [1, 1, 0]],
  ])('count %s', (_, testResults, exitCode, [passed, failed, skipped]) => {
    expect(countTests({ testResults }, exitCode)).toEqual({ passed, failed, skipped });
  });
});
