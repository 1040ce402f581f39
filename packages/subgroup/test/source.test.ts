import { expect, onTestFinished, test } from 'vitest';
import { openDevice } from '../../webgpu/dist/node.js';
import { OPERATIONS } from '../dist/catalog.js';
import { subgroupSource } from '../dist/index.js';

const BASE = { language: 'wgsl', operations: ['shuffle'], workgroupSize: 128 };

test.each([
  [{ operations: ['suffle'] }, /operation 'suffle'.*ballot, match, reduce.*shuffle_down/],
  [{ operations: 'shuffle' }, /Use an array of identity/],
  [{ types: ['u128'] }, /type 'u128'.*i8, u8.*f64.*f32x4/],
  [{ types: ['f32x5'] }, /type 'f32x5'/],
  [{ types: [] }, /types is empty, and shuffle needs one/],
  [{ operations: ['reduce'], types: ['u32', 'f64'] }, /no reduce for f64.*i32, u32, f32/],
  [{ operations: ['reduce', 'shuffle'], types: ['f64'] }, /no reduce for f64/],
  [{ emulatedSize: 2 }, /emulatedSize 2.*4, 8, 16, 32, 64, 128/],
  [{ emulatedSize: 0 }, /emulatedSize 0/],
  [{ emulatedSize: '32' }, /emulatedSize '32'/],
  [{ maxSize: 256 }, /maxSize 256/],
  [{ workgroupSize: 96 }, /96.*multiple of maxSize, 128/],
  [{ workgroupSize: 32, emulatedSize: 64 }, /32.*multiple of emulatedSize, 64/],
  [{ workgroupSize: '128' }, /workgroupSize is '128'/],
  [{ workgroupSize: undefined }, /workgroupSize is undefined/],
  [{ language: 'hlsl' }, /'hlsl'.*wgsl, glsl/],
  [{ features: ['f16'] }, /feature 'f16'.*float16/],
  [{ width: 32 }, /option 'width'.*emulatedSize/],
  [{ operations: ['buffer_array'] }, /WGSL has no arrays of buffers/, 'UNSUPPORTED'],
  [{ features: ['int64'] }, /WGSL has no int64/, 'UNSUPPORTED'],
])('%j is refused', (options, message, code = 'INVALID_OPTION') => {
  expect(() => subgroupSource({ ...BASE, ...options })).toThrow(
    expect.objectContaining({ name: 'VrdxError', code, message: expect.stringMatching(message) }),
  );
});

test('no options are refused', () => {
  expect(() => subgroupSource()).toThrow(/Use an object with language/);
});

test('the source holds only the operations and types asked for, once each', () => {
  const source = subgroupSource({ ...BASE, operations: ['shuffle_up', 'shuffle_up'], types: ['f64', 'f64'] });
  expect(source.match(/fn sg_shuffle_up_\w+/g)).toEqual(['fn sg_shuffle_up_f64']);
  expect(source).not.toMatch(/shuffle_down|reduce|f32/);
});

test('each operation brings all that it needs, and emulation needs no feature', async () => {
  for (const emulatedSize of [undefined, 32]) {
    const device = await openDevice({ defaults: !!emulatedSize });
    onTestFinished(() => device.destroy());
    for (const operation of OPERATIONS.filter((name) => name !== 'buffer_array')) {
      const code = subgroupSource({ ...BASE, operations: [operation], types: ['f32'], emulatedSize });
      device.pushErrorScope('validation');
      device.createShaderModule({ code });
      expect((await device.popErrorScope())?.message, operation).toBeUndefined();
    }
  }
});
