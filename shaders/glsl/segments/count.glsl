// Counts the digits of the long segments, with a workgroup for each chunk.
#include "sort/parts/counting.glsl"
#include "segments/parts/long.glsl"

void main() {
  uint local = gl_LocalInvocationIndex;
  if (workgroupIndex() >= chunkCount()) return;
  // Backwards, so that the scatter starts with keys that are still in the cache.
  uint chunk = chunkCount() - 1 - workgroupIndex();
  Segment owner = ownerOf(chunk);
  uint skipped = (chunk - owner.firstChunk) * parameters.chunkTiles;
  uint tiles = min(parameters.chunkTiles, tilesIn(owner.end - owner.start) - skipped);
  if (LISTED == 1 && local < tiles) {
    tileChunks[owner.firstTile + skipped + local] = chunk;
  }
  Job job = Job(owner.end, parameters.shift, 0);
  countChunk(chunk, owner.firstTile + skipped, tiles, owner.start + skipped * TILE, job, local);
}
