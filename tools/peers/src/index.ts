export { type CubJob, closeCub, measureCub, measureCudaCopy, openCub } from './cub.js';
export { createPlayCanvasSort, type PlayCanvasKind, type PlayCanvasSort } from './playcanvas.js';
