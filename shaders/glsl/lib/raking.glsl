// A prefix sum over the first RAKED invocations, in `memory` and with no subgroups. They form SEGMENTS
// segments of SEGMENT each.
#ifndef RAKING_GLSL
#define RAKING_GLSL
#include "lib/memory.glsl"

// The sum of the earlier invocations' values. It takes RAKED + 3 * SEGMENTS words from `at`.
uint sumBefore(uint value, uint at) {
  uint totals = at + RAKED + SEGMENTS;
  uint starts = totals + SEGMENTS;
  uint own = at + local + local / SEGMENT;
  if (local < RAKED) {
    memory[own] = value;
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
    memory[totals + local] = sum;
  }
  barrier();
  if (local < SEGMENTS) {
    uint sum = 0;
    UNROLL(i, SEGMENTS - 1) {
      sum += mix(0u, memory[totals + i], i < local);
    }
    memory[starts + local] = sum;
  }
  barrier();
  return local < RAKED ? memory[own] + memory[starts + local / SEGMENT] : 0;
}

#endif
