// Scatters all keys by one digit, with a workgroup for each tile.
#include sort/parts/scattering

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, sg: SgBuiltins) {
  let job = currentJob();
  let tile = workgroupIndex(id);
  if (tile < divideUp(job.count, TILE)) {
    scatterTile(tile, tile / parameters.chunkTiles, tile * TILE, job, sg);
  }
}
