import type { KeyArray, KeyType, Order, TopKResult } from '@vrdx/core';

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
  /** Of a .npy file, as NumPy counts: from 0, or back from -1. */
  readonly axis?: number;
  /** Only this many of the sorted keys are written, of each row. */
  readonly top?: number;
}

/** Gets the share that is done, or only a `detail` where the whole is unknown. */
export type OnProgress = (fraction: number | undefined, detail?: string) => void;
export type Chunks = Iterable<string | Uint8Array>;
export type Encode = (onProgress: OnProgress) => Chunks;

export interface Sorter {
  sort(keys: KeyArray, options: { order: Order; values?: Uint32Array; rowLength?: number }): Promise<unknown>;
  argsort(keys: KeyArray, options: { order: Order; rowLength?: number }): Promise<Uint32Array>;
  topK(keys: KeyArray, options: { order: Order; k: number; rowLength?: number }): Promise<TopKResult>;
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
