import { randomUUID } from 'node:crypto';
import { rmSync, type Stats } from 'node:fs';
import { open, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { onExit } from 'signal-exit';

type Chunk = string | Uint8Array;
export type Content = Chunk | Iterable<Chunk> | AsyncIterable<Chunk>;

/**
 * Writes a file whole or not at all, also on Ctrl-C. The content may be a stream of chunks, which is why
 * this is no library call: those for atomic writes need the whole file in one buffer.
 */
export async function writeAtomically(path: string, content: Content): Promise<void> {
  const existing: Stats | undefined = await stat(path).catch(() => undefined);
  // A pipe or a device such as /dev/null must be written to, never replaced.
  if (existing && !existing.isFile()) return writeFile(path, content);

  const target = existing ? await realpath(path) : path;
  const temporary = join(dirname(target), `.vrdx-${randomUUID()}.tmp`);
  const discard = (): void => rmSync(temporary, { force: true });
  const forget = onExit(discard);
  try {
    const file = await open(temporary, 'wx', existing?.mode);
    try {
      if (existing) await file.chmod(existing.mode);
      await writeFile(file, content);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, target);
  } finally {
    discard();
    forget();
  }
}
