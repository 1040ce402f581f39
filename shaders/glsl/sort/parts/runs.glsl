// Fills a workgroup's slots from runs that lie apart in an array. The first slot of a run, and every 32nd, holds
// what to add to a slot to get its source. A bit for each slot, from the top down, says which do.
#include "lib/memory.glsl"

const uint HEADS = WORKGROUP_SIZE * DIVISION;

void clearRuns() {
  if (local < HEADS / 32) {
    memory[HEADS + local] = 0x80000000u;
  }
  barrier();
}

// The run may reach past the slots at either end.
void markRun(int start, int end, uint source) {
  int head = max(start, 0);
  end = min(end, int(HEADS));
  if (head >= end) return;
  atomicOr(memory[HEADS + head / 32], 0x80000000u >> (head % 32));
  [[dont_unroll]] for (; head < end; head = (head | 31) + 1) {
    memory[head] = source - start;
  }
}

uint sourceOf(uint index) {
  uint heads = memory[HEADS + index / 32] >> (~index & 31);
  return index + memory[index - bitCount(~heads & (heads - 1))];
}
