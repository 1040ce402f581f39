// The set-up scripts run before any package is installed, so they import from Node alone.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** One folder per user, which all checkouts share. It is safe to delete. */
export const cacheRoot = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'vrdx-dev');

/**
 * Returns the cache folder `name`, after `fill` has made it if it was missing. The folder appears
 * by one rename, so an interrupted run leaves no half of it, and two runs at once need no lock.
 *
 * @param {string} name
 * @param {(folder: string) => void} fill
 */
export function cached(name, fill) {
  const folder = join(cacheRoot, name);
  if (existsSync(folder)) return folder;
  mkdirSync(cacheRoot, { recursive: true });
  const draft = mkdtempSync(`${folder}.draft-`);
  try {
    const content = join(draft, 'content');
    fill(content);
    renameSync(content, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}
