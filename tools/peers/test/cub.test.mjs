import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { closeCub, measureCub } from '../dist/index.js';

/** Stands in for the CUDA program: it names its process and what it was sent, and fails on a scan. */
const PROGRAM = `#!/bin/sh
while read job type count; do
  [ $job = scan ] && echo 'CUDA: out of memory' >&2 && exit 1
  words=$(dd bs=1 count=8 2>/dev/null | od -An -td4)
  echo '{"device":"'$$ $job $type $count $words'","samples":[3,1,2]}'
done
`;

afterEach(() => {
  closeCub();
  vi.unstubAllEnvs();
});

test('one process serves every request, and a failure costs only its own', async () => {
  const folder = process.env.VRDX_HOME;
  writeFileSync(join(folder, 'vrdx-cub'), PROGRAM, { mode: 0o755 });
  vi.stubEnv('PATH', `${folder}:${process.env.PATH}`);
  const words = Int32Array.of(9, 10, -7).subarray(1);

  const first = await measureCub('pairs', 'u32', words);
  const [id] = first.device.split(' ');
  expect(first).toMatchObject({ device: `${id} pairs u32 2 10 -7`, timing: { median: 2 } });
  expect((await measureCub('keys', 'u64', words)).device).toBe(`${id} keys u64 1 10 -7`);
  await expect(measureCub('scan', 'u32', words)).rejects.toThrow('CUDA: out of memory');
  expect((await measureCub('select', 'u32', words)).device).toMatch(/^\d+ select u32 2 10 -7$/);
});
