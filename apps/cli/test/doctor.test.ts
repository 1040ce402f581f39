import { join } from 'node:path';
import { expect, test } from 'vitest';
import { driverEnv, validationEnv } from '../../../tools/setup/drivers.mjs';
import { scratch, vrdx } from './run.js';

const vectors = (scalar) => ['', 'x2', 'x3', 'x4'].map((length) => scalar + length);
const TYPES = 'i8 u8 i16 u16 f16 i32 u32 f32 i64 u64 f64'.split(' ').flatMap(vectors);
const MOVES = ['broadcast', 'broadcast_first', 'shuffle', 'shuffle_xor', 'shuffle_up', 'shuffle_down'];
const FOLDS = ['reduce', 'inclusive_scan', 'exclusive_scan'].flatMap((fold) => [fold, `workgroup_${fold}`]);
const product = (firsts, seconds) => firsts.flatMap((first) => seconds.map((second) => `${first}_${second}`));

const FUNCTIONS = [
  'sg_count, sg_index, sg_max_size',
  ...product(['sg'], ['barrier', 'all', 'any', 'ballot', 'match', 'match_if', 'buffer_at']),
  ...product(['sg'], product(MOVES, TYPES)),
  ...product(['sg'], product(FOLDS, product(['add', 'min', 'max'], ['i32', 'u32', 'f32']))),
];

// Compiling the emulated operations takes most of a minute of one core.
const SLOW = { timeout: 600_000 };

test.each([
  ['vulkan', validationEnv(), []],
  ['webgpu', {}, ['sg_buffer_at']],
])(
  'every operation and type passes on %s, native and at every width',
  SLOW,
  async (backend, layer, lacking) => {
    const env = { ...driverEnv('lavapipe-8'), ...layer };
    const { code, stdout } = await vrdx(['doctor', '--json', '--backend', backend], { env });
    // Validation reports on stdout, so parsing fails if it has anything to say.
    const { device, ranking, totals, sorts, operations } = JSON.parse(stdout);
    expect([...operations, ...sorts].filter(({ status }) => status === 'failed')).toEqual([]);
    for (const width of [undefined, 4, 8, 16, 32, 64, 128]) {
      const passed = operations.filter(
        ({ status, emulatedSize }) => status === 'passed' && emulatedSize === width,
      );
      const names = new Set(passed.map(({ name }) => name));
      expect(
        FUNCTIONS.filter((name) => !names.has(name)),
        `width ${width}`,
      ).toEqual(lacking);
    }
    expect(sorts.map(({ name }) => name).join()).toMatch(
      /single.*plain.*adaptive.*segments.*top-k.*narrow.*narrow.*around.*words.*around.*spatial hash.*defaults\/float64/,
    );
    expect(device).toMatchObject({ identity: { backend }, hardware: false });
    expect(ranking).toEqual({ used: 'subgroup', reason: expect.stringContaining('passed') });
    expect(totals).toMatchObject({ failed: 0, unsupported: 7 * lacking.length });
    expect(code).toBe(0);
  },
);

test('a driver that lies about its subgroups fails, and the sort works round it', SLOW, async () => {
  const { code, stdout } = await vrdx(['doctor'], { env: driverEnv('lavapipe-lying') });
  expect(stdout).toMatch(/^device +llvmpipe.*\(vulkan, software driver\)$/m);
  expect(stdout).toMatch(/^ranking +barrier, because the driver failed/m);
  expect(stdout).toMatch(/^ballot +FAILED( +passed){6}$/m);
  expect(stdout).toMatch(/^f64 +FAILED( +passed){6}$/m);
  expect(stdout).toMatch(/^Failed\n +sg_.*\(native\).*: \w/m);
  expect(stdout).toMatch(
    /sorts that were tried on it are right.*\n[\d,]+ passed, [1-9]\d* failed, 0 unsupported\n$/,
  );
  expect(code).toBe(1);
});

test('with no driver it says what to install', async () => {
  const result = await vrdx(['doctor', '--json'], { env: { VK_DRIVER_FILES: join(scratch(), 'none.json') } });
  expect(result).toMatchObject({ code: 1, stdout: '' });
  expect(result.stderr).toMatch(/vulkan: .*install.*webgpu: .*install/is);
});

test('the CPU backend has no driver to check', async () => {
  expect(await vrdx(['doctor', '--backend', 'cpu'])).toMatchObject({ code: 2, stdout: '' });
});
