// Reorders each tile by bucket, in place. A bucket's column gets the start and the length of its run in every tile.
#include "sort/parts/dividing.glsl"
#include "sort/parts/job.glsl"

void main() {
  local = gl_LocalInvocationIndex;
  Job job = currentJob();
  uint tile = workgroupIndex();
  uint tileCount = divideUp(job.count, TILE);
  if (tile >= tileCount) return;
  joinGroup();
  tileSize = min(TILE, job.count - tile * TILE);
  loadTile(tile * TILE, job.generate);
  clearTree(parameters.buckets);
  barrier();

  takeDigits(loadTree(0, tile, parameters.buckets));
  rankDigits();
  placeDigits();
  writeRuns(tile, tileCount, parameters.buckets);
  writeTile(homeKeys, homeValues, tile * TILE);
}
