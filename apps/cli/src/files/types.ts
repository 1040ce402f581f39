import type { KeyArray, KeyType, Order } from '@vrdx/core';

export const FORMATS = ['npy', 'raw', 'text'] as const;
export type Format = (typeof FORMATS)[number];

export type Decimal = 'point' | 'comma';

/** What the command line says of a file. */
export interface ReadOptions {
  readonly format?: Format;
  readonly type?: KeyType;
  /** A name, or a number counted from 1. */
  readonly column?: string;
  readonly decimal?: Decimal;
  /** How many lines at the top are no numbers, whatever they look like. */
  readonly headerLines?: number;
  readonly argsort?: boolean;
}

/** Gets the share that is done, or only a `detail` where the whole is unknown. */
export type OnProgress = (fraction: number | undefined, detail?: string) => void;
export type Chunks = Iterable<string | Uint8Array>;
export type Encode = (onProgress: OnProgress) => Chunks;

export interface Sorter {
  sort(keys: KeyArray, options: { order: Order; values?: Uint32Array }): Promise<unknown>;
  argsort(keys: KeyArray, options: { order: Order }): Promise<Uint32Array>;
}

/** A file's keys, and the way back to a file of the same kind. It serves one sort. */
export interface KeyFile {
  /** The type that the keys are sorted as. */
  readonly keyType: KeyType;
  readonly count: number;
  /** Lines above the numbers of a text file. */
  readonly header: readonly string[];
  /** What the user should know of how the file was read. */
  readonly notices: readonly string[];
  /** What a sorter gets, in the file's order. Call this or `sort`. */
  keys(order: Order): KeyArray;
  /** Gives the sorted file, or the positions if it was read with `argsort`. */
  sort(sorter: Sorter, order: Order): Promise<Encode>;
}
