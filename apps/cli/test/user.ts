import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { scratch, vrdx } from './run.js';

/** Someone who runs several commands, with a working folder and a profile store of their own. */
export function user(extra: Record<string, string> = {}) {
  const [cwd, home] = [scratch(), scratch()];
  const env = { VRDX_HOME: home, ...extra };
  const run = (...args: string[]) => vrdx(args, { cwd, env });
  return {
    cwd,
    env,
    store: join(home, 'profiles'),
    run,
    /** Runs a command that must succeed. */
    async json(...args: string[]) {
      const { code, stdout, stderr } = await run(...args, '--json');
      expect(code, stderr).toBe(0);
      return JSON.parse(stdout);
    },
    put(name: string, content: unknown) {
      writeFileSync(join(cwd, name), typeof content === 'string' ? content : JSON.stringify(content));
      return name;
    },
  };
}
