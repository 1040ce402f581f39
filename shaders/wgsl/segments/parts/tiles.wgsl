// For kernels with a workgroup for each tile of the long segments.
#include segments/parts/long

#if LISTED
fn tileCount() -> u32 {
  return stateWord(TILE_JOB + JOB_COUNT);
}

fn chunkOf(tile: u32) -> u32 {
  return tileChunks[tile];
}
#else
fn tileCount() -> u32 {
  return rowCount() * tilesIn(parameters.rowLength);
}

fn chunkOf(tile: u32) -> u32 {
  let rowTiles = tilesIn(parameters.rowLength);
  return tile / rowTiles * chunksIn(parameters.rowLength) + tile % rowTiles / parameters.chunkTiles;
}
#end
