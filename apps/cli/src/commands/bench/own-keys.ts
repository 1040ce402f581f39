import { type KeyArray, type KeyType, VrdxError } from '@vrdx/core';
import { readKeyFile } from '../../files/format.js';
import type { ReadOptions } from '../../files/types.js';
import { notice } from '../../output.js';
import { startProgress } from '../../progress.js';

export interface OwnKeys {
  readonly keyType: KeyType;
  readonly keys: KeyArray;
}

/** The very keys that `vrdx sort` would hand to the GPU, in the file's order. */
export async function readOwnKeys(path: string, options: ReadOptions): Promise<OwnKeys> {
  const progress = startProgress('Reading');
  const file = await readKeyFile(path, options, progress.update).finally(progress.stop);
  if (!file.count) throw new VrdxError('INVALID_FILE', `${path} holds no keys, so there is nothing to time.`);
  for (const text of file.notices) notice(text);
  return { keyType: file.keyType, keys: file.keys('ascending') };
}
