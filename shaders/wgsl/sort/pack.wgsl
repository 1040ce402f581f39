// Makes the ranges of the finish, with a workgroup for each bucket.
#include sort/parts/packing

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let bucket = workgroupIndex(id);
  if (bucket >= parameters.buckets) {
    return;
  }
  let start = trees[(bucket + 1) * TREE_WORDS + TREE_START];
  let tileCount = divideUp(trees[(bucket + 1) * TREE_WORDS + TREE_SIZE], parameters.tile);
  let firstRow = (start / parameters.tile + bucket) * parameters.parts;
  packBucket(local, start, firstRow, tileCount);
}
