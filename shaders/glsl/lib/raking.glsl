// A prefix sum over the first RAKED invocations, in `memory` and with no subgroups. They form SEGMENTS
// segments of SEGMENT each.
#ifndef RAKING_GLSL
#define RAKING_GLSL
#include "lib/memory.glsl"

// The sum of the earlier invocations' values. It takes RAKED + 3 * SEGMENTS words from `at`.
uint sumBefore(uint value, uint at) {
  // Twice as many as needed, so that each segment can add to all that follow it with no test.
  uint starts = at + RAKED + SEGMENTS;
  uint own = at + local + local / SEGMENT;
  if (local < RAKED) {
    memory[own] = value;
  }
  if (local < SEGMENTS) {
    memory[starts + local] = 0;
  }
  barrier();
  if (local < SEGMENTS) {
    uint first = at + local * (SEGMENT + 1);
    uint sum = 0;
    UNROLL(i, SEGMENT) {
      uint count = memory[first + i];
      memory[first + i] = sum;
      sum += count;
    }
    UNROLL(i, SEGMENTS - 1) {
      atomicAdd(memory[starts + local + i + 1], sum);
    }
  }
  barrier();
  return local < RAKED ? memory[own] + memory[starts + local / SEGMENT] : 0;
}

#endif
