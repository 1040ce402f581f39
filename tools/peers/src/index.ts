export { measureCub } from './cub.js';
export { createPlayCanvasSort, type PlayCanvasKind, type PlayCanvasSort } from './playcanvas.js';
