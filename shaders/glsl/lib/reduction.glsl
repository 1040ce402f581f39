// A sum over the workgroup, in `memory` and with no subgroups.
#ifndef REDUCTION_GLSL
#define REDUCTION_GLSL
#include "lib/memory.glsl"

// It takes the word `at`, until the next barrier.
uint sumOfAll(uint value, uint at) {
  if (local == 0) {
    memory[at] = 0;
  }
  barrier();
  atomicAdd(memory[at], value);
  barrier();
  return memory[at];
}

#endif
