import type { KeyArray, KeyType } from '@vrdx/core';

export const FORMATS = ['npy', 'raw', 'text'] as const;
export type Format = (typeof FORMATS)[number];

/** Gets the share that is done, or only a `detail` where the whole is unknown. */
export type OnProgress = (fraction: number | undefined, detail?: string) => void;
export type Chunks = Iterable<string | Uint8Array>;

/** A file's keys, and the way back to a file of the same kind. */
export interface KeyFile {
  readonly keyType: KeyType;
  readonly keys: KeyArray;
  /** Lines above the numbers of a text file. */
  readonly header: readonly string[];
  /** The first blank line between two numbers of a text file. */
  readonly gap?: number;
  /** The file with `keys` as they are now. */
  encodeKeys(onProgress: OnProgress): Chunks;
  encodeIndices(indices: Uint32Array, onProgress: OnProgress): Chunks;
}
