// Scatters all keys by one digit, with a workgroup for each tile.
#include "sort/parts/scattering.glsl"

void main() {
  Job job = currentJob();
  uint tile = workgroupIndex();
  if (tile < divideUp(job.count, TILE)) {
    scatterTile(tile, tile / parameters.chunkTiles, tile * TILE, job);
  }
}
