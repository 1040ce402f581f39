// Counts the digits of the long segments, with a workgroup for each chunk.
#include sort/parts/counting
#include segments/parts/long

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  if (workgroupIndex(id) >= chunkCount()) {
    return;
  }
  // Backwards, so that the scatter starts with keys that are still in the cache.
  let chunk = chunkCount() - 1 - workgroupIndex(id);
  let owner = ownerOf(chunk);
  let skipped = (chunk - owner.firstChunk) * parameters.chunkTiles;
  let tiles = min(parameters.chunkTiles, tilesIn(owner.end - owner.start) - skipped);
  #if LISTED
  if (local < tiles) {
    tileChunks[owner.firstTile + skipped + local] = chunk;
  }
  #end
  let job = Job(owner.end, parameters.shift, 0);
  countChunk(chunk, owner.firstTile + skipped, tiles, owner.start + skipped * TILE, job, local);
}
