// For kernels with a workgroup for each tile of the long segments.
#include "segments/parts/long.glsl"

uint tileCount() {
  return LISTED == 1 ? state[TILE_JOB + JOB_COUNT] : rowCount() * tilesIn(parameters.rowLength);
}

uint chunkOf(uint tile) {
  if (LISTED == 1) return tileChunks[tile];
  uint rowTiles = tilesIn(parameters.rowLength);
  return tile / rowTiles * chunksIn(parameters.rowLength) + tile % rowTiles / parameters.chunkTiles;
}
