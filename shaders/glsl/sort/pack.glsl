// Makes the ranges of the finish, with a workgroup for each bucket.
#include "sort/parts/packing.glsl"

void main() {
  uint local = gl_LocalInvocationIndex;
  uint bucket = workgroupIndex();
  if (bucket >= parameters.buckets) return;
  uint start = trees[(bucket + 1) * TREE_WORDS + TREE_START];
  uint tileCount = divideUp(trees[(bucket + 1) * TREE_WORDS + TREE_SIZE], parameters.tile);
  uint firstRow = (start / parameters.tile + bucket) * parameters.parts;
  packBucket(local, start, firstRow, tileCount);
}
