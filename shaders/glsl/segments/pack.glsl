// Makes the ranges of the finish, with a workgroup for each bucket.
#include "sort/parts/packing.glsl"
#include "segments/parts/long.glsl"

void main() {
  if (workgroupIndex() >= chunkCount()) return;
  uint record = workgroupIndex() * parameters.recordWords;
  uint tree = record + BUCKET_TREE;
  uint firstRow = trees[record + BUCKET_TILE] * parameters.parts;
  packBucket(gl_LocalInvocationIndex, trees[tree + TREE_START], firstRow, tilesIn(trees[tree + TREE_SIZE]));
}
