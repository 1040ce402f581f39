export * from './cub.js';
export { measureJaxTopK } from './jax.js';
export { createPlayCanvasSort, type PlayCanvasKind, type PlayCanvasSort } from './playcanvas.js';
export * from './pytorch.js';
export type { CudaTiming } from './server.js';
