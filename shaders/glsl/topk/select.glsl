// Selects the first k of a tile of candidates, which stay in registers, and leaves them in their old order.
// Where a row has several tiles, each is a heat, which lists k keys for a later dispatch to select from.
#include "topk/parts/radix.glsl"

void main() {
  local = gl_LocalInvocationIndex;
  row = workgroupIndex() / parameters.chunks;
  findLevel();
  if (row >= rowCount) return;
  uint tile = workgroupIndex() % parameters.chunks;
  findCandidates();
  loadTile(tile);
  clearMemory();
  wanted = parameters.chunks > 1 ? parameters.k : min(parameters.k, levelLength);
  [[dont_unroll]] for (uint round = 0; round < PASSES; round++) {
    tally(round);
    if (narrow(round).y == 1) break;
  }
  collect(tile, workgroupIndex() * parameters.k, uvec2(0));
}
