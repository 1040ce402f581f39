// Scatters the keys of the long segments by one digit, with a workgroup for each tile.
#include sort/parts/scattering
#include segments/parts/long

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, sg: SgBuiltins) {
  let tile = workgroupIndex(id);
  #if LISTED
  if (tile >= stateWord(TILE_JOB + JOB_COUNT)) {
    return;
  }
  let chunk = tileChunks[tile];
  #else
  let rowTiles = tilesIn(parameters.rowLength);
  if (tile >= rowCount() * rowTiles) {
    return;
  }
  let chunk = tile / rowTiles * chunksIn(parameters.rowLength) + tile % rowTiles / parameters.chunkTiles;
  #end
  let owner = ownerOf(chunk);
  origin = (1 - LISTED) * owner.start;
  let job = Job(owner.end, parameters.shift, parameters.generate);
  scatterTile(tile, chunk, owner.start + (tile - owner.firstTile) * TILE, job, sg);
}
