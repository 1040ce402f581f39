import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { closePyTorch, hasPyTorch } from '../dist/index.js';

afterEach(() => {
  closePyTorch();
  vi.unstubAllEnvs();
});

function withModule(source) {
  writeFileSync(join(process.env.VRDX_HOME, 'torch.py'), source);
  vi.stubEnv('PYTHONPATH', process.env.VRDX_HOME);
  vi.stubEnv('PYTHONDONTWRITEBYTECODE', '1');
}

test('a machine with no Python, or no PyTorch, lacks the peer', async () => {
  withModule('raise ImportError');
  expect(await hasPyTorch()).toBe(false);
  closePyTorch();
  vi.stubEnv('PATH', '');
  expect(await hasPyTorch()).toBe(false);
});

test('a PyTorch that is broken is a failure', async () => {
  withModule('raise OSError("libcudart.so is missing")');
  await expect(hasPyTorch()).rejects.toThrow('libcudart.so is missing');
});
