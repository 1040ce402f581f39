// The requests of cub/main.cu, which is built as `vrdx-cub`. One call at a time.
import { type AnyKeyType, bytesOfKey } from '@vrdx/tuner/measure';
import { type CudaTiming, serverOf } from './server.js';

/**
 * A sort of keys, of pairs, or of pairs by so many top bits; an exclusive sum; or a selection of the positions whose
 * word is not 0.
 */
export type CubJob = 'keys' | 'pairs' | `top${number}` | 'scan' | 'select';

const cub = serverOf('vrdx-cub', [], 'pack the kit where nvcc is installed');

export const { open: openCub, close: closeCub } = cub;

export function measureCub(
  job: CubJob,
  type: AnyKeyType,
  words: Int32Array | Uint32Array,
): Promise<CudaTiming> {
  return cub.ask(`${job} ${type} ${words.byteLength / bytesOfKey(type)}`, words);
}

/** `cudaMemcpyAsync` within the device. */
export function measureCudaCopy(bytes: number): Promise<CudaTiming> {
  return cub.ask(`copy u32 ${bytes / 4}`);
}

/** Of f32 pairs. The offsets run from 0 to the count. */
export function measureCubSegments(keys: Uint32Array, offsets: Uint32Array): Promise<CudaTiming> {
  return cub.ask(`segments f32 ${keys.length}`, keys, Uint32Array.of(offsets.length - 1), offsets);
}

/** The largest f32 keys and their positions, in no order. */
export function measureCubTopK(keys: Uint32Array, k: number): Promise<CudaTiming> {
  return cub.ask(`top-k f32 ${keys.length}`, keys, Uint32Array.of(k));
}
