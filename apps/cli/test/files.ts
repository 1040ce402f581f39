import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as cpu from '@vrdx/cpu';
import { readKeyFile } from '../src/files/format.js';
import { scratch } from './run.js';

/** Reads, sorts and writes a file in this process, which is many times as quick as starting the command. */
export async function sortFile(name, content, options = {}) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  const file = await readKeyFile(path, options, () => {});
  const encode = await file.sort(cpu, options.order ?? 'ascending');
  const bytes = Buffer.concat(
    Array.from(
      encode(() => {}),
      (chunk) => Buffer.from(chunk),
    ),
  );
  return { ...file, bytes, text: bytes.toString(), said: file.notices.join('\n') };
}

export const sortText = (content, options = {}) => sortFile('in.txt', content, options);
export const lines = (...cells) => cells.map((cell) => `${cell}\n`).join('');
