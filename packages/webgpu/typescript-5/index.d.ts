// TypeScript 5 has no WebGPU types. Those of TypeScript 6 clash with these.
/// <reference types="@webgpu/types" />
export * from '../dist/index.js';
