import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';

/** Makes a folder and its parents. Node's recursive `mkdir` reports a read-only or full disk as a missing file. */
export async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true }).catch(async (error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT' || dirname(path) === path) throw error;
    await makeFolder(dirname(path));
    await mkdir(path);
  });
}
