import { randomUUID } from 'node:crypto';
import { rmSync, type Stats, writeFileSync } from 'node:fs';
import { access, constants, open, readlink, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { VrdxError } from '@vrdx/core';
import { onExit } from 'signal-exit';
import { fileError } from './exit.js';
import { stdout } from './output.js';

type Chunk = string | Uint8Array;
export type Content = Chunk | Iterable<Chunk>;

// signal-exit would make this signal fatal. Ignored, it lets a write past the size limit fail with its cause.
process.on('SIGXFSZ', () => {});

function statIfPresent(path: string): Promise<Stats | undefined> {
  return stat(path).catch((error) => {
    if (error.code === 'ENOENT') return undefined;
    throw fileError(`write ${path}`, error);
  });
}

/** Where a system shows the files that a process has open. */
const DESCRIPTORS = /^\/(?:dev|proc\/(\d+)(?:\/task\/\d+)?)\/fd$/;

/**
 * Where a write would land: a path, or a descriptor of this process, as behind /dev/stdout. `realpath` would
 * go past that, and fails for a link to a file that does not exist yet.
 */
async function followLinks(path: string): Promise<string | number> {
  const folder = await realpath(dirname(path));
  const descriptors = DESCRIPTORS.exec(folder);
  if (descriptors && Number(descriptors[1] ?? process.pid) === process.pid) return Number(basename(path));
  const link = await readlink(path).catch(() => undefined);
  return link ? followLinks(resolve(folder, link)) : path;
}

/** Whether `path` is a name of standard output. */
export async function isStdout(path: string): Promise<boolean> {
  return path === '-' || (Boolean(await statIfPresent(path)) && (await followLinks(path)) === 1);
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
    const target = await followLinks(path);
    if (typeof target === 'number') return await access(path);
    if (existing) await access(path, constants.W_OK);
    if (!existing || existing.isFile()) await access(dirname(target), constants.W_OK);
  } catch (error) {
    throw fileError(`write ${path}`, error);
  }
}

/**
 * Writes a file whole or not at all, also on Ctrl-C. The content may be a stream of chunks, which is why
 * this is no library call: those for atomic writes need the whole file in one buffer.
 */
async function replace(target: string, existing: Stats | undefined, content: Content): Promise<void> {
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
  } finally {
    discard();
    forget();
  }
}

/** Replaces a file in one step. A pipe, a device, or a file that the shell has opened is written to instead. */
export async function writeAtomically(path: string, content: Content): Promise<void> {
  const chunks = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
  if (await isStdout(path)) return pipeline(chunks, stdout, { end: false });
  const existing = await statIfPresent(path);
  try {
    if (existing && !existing.isFile()) return await writeFile(path, content);
    const target = await followLinks(path);
    if (typeof target === 'string') return await replace(target, existing, content);
    for (const chunk of chunks) writeFileSync(target, chunk);
  } catch (error) {
    throw fileError(`write ${path}`, error);
  }
}
