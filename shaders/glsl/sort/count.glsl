// Counts the digits of all keys, with a workgroup for each chunk.
#include "sort/parts/counting.glsl"

void main() {
  uint local = gl_LocalInvocationIndex;
  Job job = currentJob();
  uint allTiles = divideUp(job.count, TILE);
  uint chunks = divideUp(allTiles, parameters.chunkTiles);
  if (workgroupIndex() >= chunks) {
    return;
  }
  // Backwards, so that the scatter starts with keys that are still in the cache.
  uint chunk = chunks - 1 - workgroupIndex();
  uint firstTile = chunk * parameters.chunkTiles;
  uint tiles = min(parameters.chunkTiles, allTiles - firstTile);
  countChunk(chunk, firstTile, tiles, firstTile * TILE, job, local);
  if (SURVEY == 1 && local < 2) {
    findings[2 * chunk + local] = changing[local];
  }
}
