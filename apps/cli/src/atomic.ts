import { randomUUID } from 'node:crypto';
import { rmSync, type Stats } from 'node:fs';
import { access, constants, open, readlink, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { VrdxError } from '@vrdx/core';
import { onExit } from 'signal-exit';
import { fileError } from './exit.js';

type Chunk = string | Uint8Array;
export type Content = Chunk | Iterable<Chunk> | AsyncIterable<Chunk>;

// signal-exit would make this signal fatal. Ignored, it lets a write past the size limit fail with its cause.
process.on('SIGXFSZ', () => {});

function statIfPresent(path: string): Promise<Stats | undefined> {
  return stat(path).catch((error) => {
    if (error.code === 'ENOENT') return undefined;
    throw fileError(`write ${path}`, error);
  });
}

/** Where a write would land. `realpath` fails for a link to a file that does not exist yet. */
async function followLinks(path: string): Promise<string> {
  const link = await readlink(path).catch(() => undefined);
  return link ? followLinks(resolve(await realpath(dirname(path)), link)) : path;
}

/** Fails now, before any long work, if `path` could not be written afterwards. */
export async function checkWritable(path: string): Promise<void> {
  const existing = await statIfPresent(path);
  if (existing?.isDirectory() || /(^|[\\/])$/.test(path)) {
    throw new VrdxError(
      'INVALID_FILE',
      `Cannot write "${path}": it names a folder. Give the name of a file.`,
    );
  }
  try {
    if (existing) await access(path, constants.W_OK);
    if (!existing || existing.isFile()) await access(dirname(await followLinks(path)), constants.W_OK);
  } catch (error) {
    throw fileError(`write ${path}`, error);
  }
}

/**
 * Writes a file whole or not at all, also on Ctrl-C. The content may be a stream of chunks, which is why
 * this is no library call: those for atomic writes need the whole file in one buffer.
 */
export async function writeAtomically(path: string, content: Content): Promise<void> {
  const existing = await statIfPresent(path);
  // A pipe or a device such as /dev/null must be written to, never replaced.
  if (existing && !existing.isFile()) {
    return writeFile(path, content).catch((error) => Promise.reject(fileError(`write ${path}`, error)));
  }

  const target = await followLinks(path);
  const temporary = join(dirname(target), `.vrdx-${randomUUID()}.tmp`);
  const discard = (): void => rmSync(temporary, { force: true });
  const forget = onExit(discard);
  try {
    const file = await open(temporary, 'wx', existing?.mode);
    try {
      if (existing) {
        // Only root may give a file away, and some file systems have no owners or modes.
        await file.chown(existing.uid, existing.gid).catch(() => {});
        await file.chmod(existing.mode).catch(() => {});
      }
      await writeFile(file, content);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, target);
  } catch (error) {
    throw fileError(`write ${path}`, error);
  } finally {
    discard();
    forget();
  }
}
