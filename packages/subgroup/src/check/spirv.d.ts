// Written by scripts/compile-probes.mjs.

/** The modules one after another, in Brotli and base64. There are none with VRDX_SKIP_VULKAN. */
export const SPIRV: string;
/** Each variant's words. */
export const SPIRV_RANGES: Readonly<Record<string, readonly [start: number, end: number]>>;
