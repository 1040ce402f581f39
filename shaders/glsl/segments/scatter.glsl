// Scatters the keys of the long segments by one digit, with a workgroup for each tile.
#include "sort/parts/scattering.glsl"
#include "segments/parts/long.glsl"

void main() {
  uint tile = workgroupIndex();
  uint chunk;
  if (LISTED == 1) {
    if (tile >= state[TILE_JOB + JOB_COUNT]) return;
    chunk = tileChunks[tile];
  } else {
    uint rowTiles = tilesIn(parameters.rowLength);
    if (tile >= rowCount() * rowTiles) return;
    chunk = tile / rowTiles * chunksIn(parameters.rowLength) + tile % rowTiles / parameters.chunkTiles;
  }
  Segment owner = ownerOf(chunk);
  origin = (1 - LISTED) * owner.start;
  Job job = Job(owner.end, parameters.shift, parameters.generate);
  scatterTile(tile, chunk, owner.start + (tile - owner.firstTile) * TILE, job);
}
