// Sums each chunk.
#include "lib/tile.glsl"

void main() {
  local = gl_LocalInvocationIndex;
  Chunk chunk = chunkFromEnd(workgroupIndex());
  if (chunk.idle) {
    return;
  }
  uint sum = 0;
  for (uint tile = chunk.firstTile; tile < chunk.endTile; tile++) {
    loadTile(itemsIn, tile);
    UNROLL(j, DIVISION) {
      sum += words[j];
    }
  }
  postSum(chunk, sum);
}
