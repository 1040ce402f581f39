// Reorders each tile by bucket, in place. A bucket's column gets the start and the length of its run in every tile.
#include sort/parts/dividing
#include sort/parts/job

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, sg: SgBuiltins) {
  local = sg.local_index;
  let job = currentJob();
  let tile = workgroupIndex(id);
  let tileCount = divideUp(job.count, TILE);
  if (tile >= tileCount) {
    return;
  }
  joinGroup(sg);
  tileSize = min(TILE, job.count - tile * TILE);
  loadTile(tile * TILE, job.generate);

  takeDigits(loadTree(0, tile, parameters.buckets), parameters.buckets);
  rankDigits();
  placeDigits();
  writeRuns(tile, tileCount, parameters.buckets);
  writeTile(tile * TILE);
}
