// Counts each chunk's flags, and keeps them as bits: a word for each invocation and tile, with a bit for each slot.
#include "lib/tile.glsl"

void main() {
  local = gl_LocalInvocationIndex;
  Chunk chunk = chunkFromEnd(workgroupIndex());
  if (chunk.idle) {
    return;
  }
  uint sum = 0;
  for (uint tile = chunk.firstTile; tile < chunk.endTile; tile++) {
    loadTile(flags, tile);
    uint bits = 0;
    UNROLL(j, DIVISION) {
      bits |= min(words[j], 1) << j;
    }
    marks[tile * WORKGROUP_SIZE + local] = bits;
    sum += bitCount(bits);
  }
  postSum(chunk, sum);
}
