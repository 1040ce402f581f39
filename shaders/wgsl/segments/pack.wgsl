// Makes the ranges of the finish, with a workgroup for each bucket.
#include sort/parts/packing
#include segments/parts/buckets

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  if (uniformOwner(workgroupIndex(id), local).end == 0) {
    return;
  }
  let record = workgroupIndex(id) * parameters.recordWords;
  let tree = record + BUCKET_TREE;
  let firstRow = trees[record + BUCKET_TILE] * parameters.parts;
  packBucket(local, trees[tree + TREE_START], firstRow, tilesIn(trees[tree + TREE_SIZE]));
}
