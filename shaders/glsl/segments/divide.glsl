// Reorders each tile of the segments that have several buckets, in place.
#include "sort/parts/dividing.glsl"
#include "segments/parts/tiles.glsl"

void main() {
  local = gl_LocalInvocationIndex;
  if (workgroupIndex() >= tileCount()) return;
  Segment owner = ownerOf(chunkOf(workgroupIndex()));
  uint size = owner.end - owner.start;
  uint tile = workgroupIndex() - owner.firstTile;
  uint buckets = chunksIn(size);
  joinGroup();
  tileSize = min(TILE, size - tile * TILE);
  loadTile(owner.start + tile * TILE, parameters.generate);
  UNROLL(j, DIVISION) {
    values[j] -= (1 - LISTED) * parameters.generate * owner.start;
  }
  clearTree(buckets);
  barrier();

  takeDigits(loadTree(owner.firstChunk * TREE_WORDS, tile, buckets));
  rankDigits();
  placeDigits();
  writeRuns(owner.firstTile * parameters.columnWords + tile, tilesIn(size), buckets);
  writeTile(homeKeys, homeValues, owner.start + tile * TILE);
}
