// The requests of pytorch/main.py. One call at a time.
import { fileURLToPath } from 'node:url';
import { type CudaTiming, serverOf } from './server.js';

const script = fileURLToPath(new URL('../pytorch/main.py', import.meta.url));
const pytorch = serverOf('python3', [script], 'install Python');

export const { open: openPyTorch, close: closePyTorch } = pytorch;

/** Whether `python3` has a PyTorch that reaches a GPU. */
export function hasPyTorch(): Promise<boolean> {
  return pytorch.ask('probe 0 0 0').then(
    ({ device }) => !!device,
    (error) => (error.code === 'ENOENT' ? false : Promise.reject(error)),
  );
}

/** `torch.sort(stable=True)` of each row of f32 keys, or with a `k`, `torch.topk`. */
export function measurePyTorch(keys: Uint32Array, rowLength: number, k?: number): Promise<CudaTiming> {
  return pytorch.ask(`${k ? 'top-k' : 'sort'} ${keys.length / rowLength} ${rowLength} ${k ?? 0}`, keys);
}
