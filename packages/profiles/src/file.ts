import { closeSync, openSync, readSync } from 'node:fs';
import { type Profile, VrdxError } from '@vrdx/core';
import { parseProfile } from './schema.js';

export const MAX_PROFILE_BYTES = 1_000_000;

/** Stops one byte past the limit, because a pipe has no size to ask for. */
function readBounded(path: string): Buffer {
  const bytes = Buffer.allocUnsafe(MAX_PROFILE_BYTES + 1);
  const file = openSync(path, 'r');
  try {
    for (let length = 0; length < bytes.length; ) {
      const read = readSync(file, bytes, length, bytes.length - length, null);
      if (!read) return bytes.subarray(0, length);
      length += read;
    }
    return bytes;
  } finally {
    closeSync(file);
  }
}

/** Throws `INVALID_PROFILE` with the cause. `origin` names the file there. */
export function readProfileFile(path: string, origin: string = path): Profile {
  const refuse = (cause: string) => new VrdxError('INVALID_PROFILE', `${origin} ${cause}.`);
  let bytes: Buffer;
  try {
    bytes = readBounded(path);
  } catch (error) {
    throw refuse(`cannot be read: ${(error as Error).message}`);
  }
  if (bytes.length > MAX_PROFILE_BYTES) throw refuse('is too large for a profile: the limit is 1 MB');
  if (!bytes.length) throw refuse('is empty');

  // Windows PowerShell's `>` writes UTF-16. The decoder drops either byte order mark.
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw refuse(`is truncated or is not JSON: ${(error as Error).message}`);
  }
  return parseProfile(json, origin);
}
