// Counts the digits of all keys, with a workgroup for each chunk.
#include sort/parts/counting

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let job = currentJob();
  let allTiles = divideUp(job.count, TILE);
  let chunks = divideUp(allTiles, parameters.chunkTiles);
  if (workgroupIndex(id) >= chunks) {
    return;
  }
  // Backwards, so that the scatter starts with keys that are still in the cache.
  let chunk = chunks - 1 - workgroupIndex(id);
  let firstTile = chunk * parameters.chunkTiles;
  let tiles = min(parameters.chunkTiles, allTiles - firstTile);
  countChunk(chunk, firstTile, tiles, firstTile * TILE, job, local);
  if (SURVEY == 1 && local < 2) {
    findings[2 * chunk + local] = atomicLoad(&changing[local]);
  }
}
