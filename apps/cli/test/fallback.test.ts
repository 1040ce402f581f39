import { VrdxError } from '@vrdx/core';
import { beforeEach, expect, test, vi } from 'vitest';
import { openEngine } from '../src/commands/sort/engine.js';
import { withBackend } from '../src/device.js';
import { notice } from '../src/output.js';

vi.mock('../src/output.js');

// The real backends, of which Vulkan's cannot compile a kernel. Both claim to be hardware, as `auto` needs.
vi.mock('../src/backends.js', async (original) => {
  const real = await original();
  const open = async (name, choice) => {
    const { backend, close } = await (await real.loadBackend(name)).open(choice);
    const changes = { info: { ...backend.info, hardware: true } };
    if (name === 'vulkan')
      changes.compile = () => Promise.reject(new VrdxError('DRIVER_FAULT', 'It miscompiles.'));
    return { backend: new Proxy(backend, { get: (_, key) => changes[key] ?? backend[key] }), close };
  };
  return {
    ...real,
    hasWebGpuHardware: async () => true,
    loadBackend: async (name) => ({ open: (choice) => open(name, choice) }),
  };
});

beforeEach(() => {
  vi.clearAllMocks();
});
const nameOf = async (backend) => backend.info.identity.backend;

test('auto sorts on WebGPU when Vulkan fails its self-check, and says so', async () => {
  const engine = await openEngine({ backend: 'auto' });
  const keys = Uint32Array.of(3, 1, 2);
  await engine.sort(keys, { order: 'ascending' });
  expect([[...keys], await nameOf(engine.backend)]).toEqual([[1, 2, 3], 'webgpu']);
  expect(notice).toHaveBeenCalledWith(expect.stringMatching(/\(vulkan\) failed, so WebGPU is tried/));
  engine.close();
});

test('so do the other commands, but not one that examines drivers', async () => {
  expect(await withBackend({ backend: 'auto' }, nameOf)).toBe('webgpu');
  expect(await withBackend({ backend: 'auto', evenIfFaulty: true }, nameOf)).toBe('vulkan');
});

test('a backend that was asked for is not replaced', async () => {
  const engine = await openEngine({ backend: 'vulkan' });
  await expect(engine.sort(Uint32Array.of(3, 1, 2), { order: 'ascending' })).rejects.toMatchObject({
    code: 'DRIVER_FAULT',
  });
  engine.close();
});
