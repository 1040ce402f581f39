import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as cpu from '@vrdx/cpu';
import { detectFormat, readKeyFile } from '../src/files/format.js';
import { openInput } from '../src/files/input.js';
import { scratch } from './run.js';

/** Reads, sorts and writes a file in this process, which is many times as quick as starting the command. */
export async function sortFile(name, content, options = {}) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  const input = { ...(await openInput(path, () => {})), name };
  try {
    const file = await readKeyFile(
      input,
      options.format ?? (await detectFormat(input, options.type)),
      options,
    );
    const encode = await file.sort(cpu, options.order ?? 'ascending');
    const bytes = Buffer.concat(
      Array.from(
        encode(() => {}),
        (chunk) => Buffer.from(chunk),
      ),
    );
    return { ...file, bytes, text: bytes.toString(), said: file.notices.join('\n') };
  } finally {
    input.close();
  }
}

export const sortText = (content, options = {}) => sortFile('in.txt', content, options);
export const lines = (...cells) => cells.map((cell) => `${cell}\n`).join('');
