import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { inject } from 'vitest';

const IMPORTS = `import { argsort, createSorter, sort } from '@vrdx/webgpu';
import { listDevices, openDevice } from '@vrdx/webgpu/node';`;

/** Runs a module in a process of its own, and rejects unless that exits with 0. */
export function runScript(source: string, { driver = 'lavapipe-8', flags = [], env = {} } = {}) {
  return promisify(execFile)(process.execPath, [...flags, '--input-type=module', '-e', IMPORTS + source], {
    cwd: new URL('..', import.meta.url),
    env: { ...process.env, ...inject('drivers')[driver], ...env },
    timeout: 170_000,
  });
}
