// The values that the WebGPU specification fixes. Dawn in Node defines no globals for them.
export const MAP_READ = 0x1;
export const MAP_WRITE = 0x2;
export const COPY_SRC = 0x4;
export const COPY_DST = 0x8;
export const UNIFORM = 0x40;
export const INDIRECT = 0x100;
export const QUERY_RESOLVE = 0x200;
export const COMPUTE_STAGE = 0x4;
