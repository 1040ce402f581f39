export * from './cub.js';
export { measureJaxTopK } from './jax.js';
export * from './playcanvas.js';
export * from './pytorch.js';
export type { CudaTiming } from './server.js';
