// The C library, built with every warning and the sanitizers. Its own tests are those of ctest.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { programsFromDebian } from '../../setup/fetch.mjs';
import { capture, findProgram } from '../../setup/process.mjs';
import { root } from '../../setup/workspace.mjs';
import { kernelsFile, textFiles } from '../files.mjs';
import { CLASSES, sortTable } from '../sort.mjs';
import { compareWithPlans, KEY_TYPES } from './plans.mjs';

const build = mkdtempSync(join(tmpdir(), 'vrdx-c-'));
const program = (name) => join(build, 'c/test', `vrdx_${name}`);
const drivers = inject('drivers');
const LONG = 900_000;
const WARNINGS = ['-Wall', '-Wextra', '-Wpedantic', '-Wshadow', '-Werror'];

// Drivers and the layer keep memory until the process ends, so only the fake driver's tests look for leaks.
const envOf = (driver, more) => ({
  ...process.env,
  ...drivers[driver],
  MESA_SHADER_CACHE_DIR: join(build, 'mesa'),
  ASAN_OPTIONS: 'detect_leaks=0',
  ...more,
});
const validated = envOf('lavapipe-8', inject('validation'));

beforeAll(() => {
  const flags = `${WARNINGS.join(' ')} -fsanitize=address,undefined -fno-sanitize-recover=all`;
  const loader = join(drivers['lavapipe-8'].VK_DRIVER_FILES, '../lib/libvulkan.so.1');
  const settings = [`CMAKE_C_FLAGS=${flags}`, `CMAKE_CXX_FLAGS=${flags}`, 'CMAKE_BUILD_TYPE=Debug'];
  const options = [...settings, `Vulkan_LIBRARY=${loader}`].map((setting) => `-D${setting}`);
  capture(['cmake', '-S', root, '-B', build, ...options]);
  capture(['cmake', '--build', build]);
}, LONG);

afterAll(() => rmSync(build, { recursive: true, force: true }));

test('the generated files are current', { timeout: LONG }, async () => {
  const table = sortTable();
  const read = (path) => readFileSync(join(root, path), 'utf8');
  const stale = Object.entries(textFiles(table)).flatMap(([path, text]) => (read(path) === text ? [] : path));
  const { path, heading } = await kernelsFile(table);
  if (!read(path).startsWith(heading)) stale.push(path);
  expect(stale, 'Run `npm run generate:c`').toEqual([]);
});

test('Clang has no warning, in C99 or in C++11', { timeout: LONG }, () => {
  const clang =
    findProgram('clang') ?? join(programsFromDebian('clang-14', ['usr/bin/clang-14']), 'clang-14');
  const [, headers] = readFileSync(join(build, 'CMakeCache.txt'), 'utf8').match(
    /^Vulkan_INCLUDE_DIR:\w+=(.*)/m,
  );
  const command = [clang, ...WARNINGS, '-Wconversion', '-fsyntax-only', '-isystem', headers, '-I../include'];
  const cwd = join(root, 'c/src');
  const sources = readdirSync(cwd).filter((name) => name.endsWith('.c'));
  expect(capture([...command, '-std=c99', ...sources], { cwd })).toBe('');
  expect(
    capture([...command, '-std=c++11', '-xc++', '-'], { cwd, input: '#include "vk_radix_sort.h"' }),
  ).toBe('');
});

describe.each(CLASSES.map((each, i) => [i, each]))('device class %i', (i, deviceClass) => {
  test.each(KEY_TYPES)('records the plans of %s keys', (keyType) => {
    const width = Number(keyType.slice(1));
    const ranges =
      keyType[0] === 'u'
        ? [
            [0, width],
            [5, 16],
            [9, 23],
          ]
        : [[0, width]];
    const requests = ['none', 'u32', 'indices'].map((values, n) => ({
      keyType,
      values,
      order: (i + n) % 2 ? 'descending' : 'ascending',
      bits: ranges[(i + n) % ranges.length],
    }));
    compareWithPlans(program('trace'), deviceClass, requests);
  });
});

test('keeps its contract on the host, and leaks nothing', () => {
  const { status, stderr } = spawnSync(program('contract'), { encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});

test.each([
  'plans',
  'types',
  'bits',
  'descriptors',
  'portable',
  'checked',
  'bench',
  'subdirectory',
  'fetched',
  'installed',
])('passes the ctest %s under validation', { timeout: LONG }, (name) => {
  const command = ['ctest', '--output-on-failure', '--no-tests=error', '-R', `^${name}$`];
  expect(capture(command, { cwd: build, env: validated })).toContain('100% tests passed');
});

test('validation would report a missing barrier', () => {
  expect(capture([program('sorts'), 'hazard'], { env: validated })).toMatch(/Validation Error.*SYNC-HAZARD/);
});

test.each([
  ['lavapipe-8', 8],
  ['lavapipe-lying', 0],
  ['swiftshader', 0],
])('after its check on %s, it sorts with subgroups of %i', { timeout: LONG }, (driver, size) => {
  expect(capture([program('sorts'), 'checked'], { env: envOf(driver) })).toContain(
    `Subgroup size: ${size}\n`,
  );
});
