/** Written by scripts/build-shaders.mjs: gzipped SPIR-V in base64, by variant. Empty if glslang was missing. */
export const SPIRV: Readonly<Record<string, string | undefined>>;
