// Selects the first k candidates of a row in one workgroup, and leaves them in their old order.
#include "topk/parts/radix.glsl"

void main() {
  local = gl_LocalInvocationIndex;
  row = workgroupIndex();
  findLevel();
  if (row >= rowCount) return;
  wanted = min(parameters.k, levelLength);
  [[dont_unroll]] for (uint round = 0; round < PASSES; round++) {
    tally(round, 0, candidateCount());
    if (narrow(round).y == 1) break;
  }
  collect(0, candidateCount(), uvec2(0));
}
