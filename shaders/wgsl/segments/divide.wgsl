// Reorders each tile of the segments that have several buckets, in place.
#include sort/parts/dividing
#include segments/parts/tiles

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, sg: SgBuiltins) {
  local = sg.local_index;
  if (workgroupIndex(id) >= tileCount()) {
    return;
  }
  let owner = ownerOf(chunkOf(workgroupIndex(id)));
  let size = owner.end - owner.start;
  let tile = workgroupIndex(id) - owner.firstTile;
  let buckets = chunksIn(size);
  joinGroup(sg);
  tileSize = min(TILE, size - tile * TILE);
  loadTile(owner.start + tile * TILE, parameters.generate);
  #unroll j DIVISION
  values[j] -= (1 - LISTED) * parameters.generate * owner.start;
  #end

  takeDigits(loadTree(owner.firstChunk * TREE_WORDS, tile, buckets), buckets);
  rankDigits();
  placeDigits();
  writeRuns(owner.firstTile * parameters.columnWords + tile, tilesIn(size), buckets);
  writeTile(owner.start + tile * TILE);
}
