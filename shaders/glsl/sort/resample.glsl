// A workgroup for each bucket walks its column of runs. It cuts the bucket into tiles, samples it, and writes the
// tree that divides it into parts.
#include "sort/parts/job.glsl"
#include "sort/parts/rule.glsl"

void main() {
  local = gl_LocalInvocationIndex;
  uint bucket = workgroupIndex();
  if (bucket >= parameters.buckets) return;
  runs = divideUp(currentJob().count, TILE);
  column = bucket * (runs + 1);
  clearFindings();

  measureBucket();
  uint start = extent[0];
  uint size = extent[1];
  uint firstTile = start / TILE + bucket;
  uint tree = (bucket + 1) * TREE_WORDS;
  planRule(size, bucket);
  walkRuns(firstTile);
  writeTiles(firstTile, (start + size) / TILE - start / TILE + 1, size);
  if (local == 0) {
    columns[column + runs] = size << 16;
    trees[tree + TREE_START] = start;
    trees[tree + TREE_SIZE] = size;
  }
  if (size == 0) return;
  writeRule(tree);
}
