// Scatters the keys of the long segments by one digit, with a workgroup for each tile.
#include sort/parts/scattering
#include segments/parts/tiles

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, sg: SgBuiltins) {
  let tile = workgroupIndex(id);
  if (tile >= tileCount()) {
    return;
  }
  let chunk = chunkOf(tile);
  let owner = ownerOf(chunk);
  origin = (1 - LISTED) * owner.start;
  let job = Job(owner.end, parameters.shift, parameters.generate);
  scatterTile(tile, chunk, owner.start + (tile - owner.firstTile) * TILE, job, sg);
}
