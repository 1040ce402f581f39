// For kernels whose phases take turns in one workgroup array, `memory`. `main` sets `local` first.
#ifndef MEMORY_GLSL
#define MEMORY_GLSL
#include "lib/grid.glsl"

uint local;

// The index of an invocation's `j`-th item, where the workgroup takes them in rounds.
uint slot(uint j) {
  return local + j * WORKGROUP_SIZE;
}

#endif
