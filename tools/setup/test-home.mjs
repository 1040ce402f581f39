// Gives each test file an empty VRDX_HOME, so that no test reads or changes the user's profiles.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const home = mkdtempSync(join(tmpdir(), 'vrdx-home-'));
process.env.VRDX_HOME = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));
