// A workgroup for each bucket walks its column of runs. It cuts the bucket into tiles, samples it, and writes the
// tree that divides it into parts.
#include sort/parts/job
#include sort/parts/rule

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  local = index;
  let bucket = workgroupIndex(id);
  if (bucket >= parameters.buckets) {
    return;
  }
  let tileCount = divideUp(currentJob().count, TILE);
  runs = tileCount;
  column = bucket * (runs + 1);

  measureBucket();
  let start = atomicLoad(&extent[0]);
  let size = atomicLoad(&extent[1]);
  let firstTile = start / TILE + bucket;
  let tree = (bucket + 1) * TREE_WORDS;
  planRule(size, bucket);
  walkRuns(tileCount, firstTile);
  writeTiles(bucket, firstTile, (start + size) / TILE - start / TILE + 1, size);
  if (local == 0) {
    columns[column + runs] = size << 16;
    trees[tree + TREE_START] = start;
    trees[tree + TREE_SIZE] = size;
  }
  writeRule(tree);
}
