// A workgroup for each bucket cuts it into tiles, samples it, and writes the tree that divides it into parts. A segment
// that was left whole is one bucket, with no column.
#include sort/parts/rule
#include segments/parts/buckets
#include segments/parts/reserving

var<workgroup> firstTile: u32;

fn writeRecord(record: u32, owner: Segment, start: u32, size: u32) {
  firstTile = reserve(SUBDIVIDE_JOB, tilesIn(size));
  trees[record + BUCKET_TILE] = firstTile;
  trees[record + BUCKET_COLUMN] = select(column, NO_COLUMN, runs == 0);
  trees[record + BUCKET_SEGMENT] = owner.start;
  trees[record + BUCKET_TREE + TREE_START] = start;
  trees[record + BUCKET_TREE + TREE_SIZE] = size;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  local = index;
  let bucket = workgroupIndex(id);
  let owner = uniformOwner(bucket, index);
  if (owner.end == 0) {
    return;
  }
  var start = owner.start;
  var size = owner.end - start;
  let runCount = select(0, tilesIn(size), size > parameters.wholeUpTo);
  runs = runCount;
  column = owner.firstTile * parameters.columnWords + (bucket - owner.firstChunk) * (runs + 1);
  if (runCount > 0) {
    measureBucket();
    start += atomicLoad(&extent[0]);
    size = atomicLoad(&extent[1]);
  }
  let record = bucket * parameters.recordWords;
  if (local == 0) {
    writeRecord(record, owner, start, size);
  }
  workgroupBarrier();

  planRule(size, bucket);
  if (runCount > 0) {
    walkRuns(runCount, firstTile);
    if (local == 0) {
      columns[column + runs] = size << 16;
    }
  } else {
    #unroll j DIVISION
    if (slot(j) < sampleCount) {
      sources[j] = samplePosition(slot(j));
    }
    #end
  }
  #unroll j DIVISION
  sources[j] += owner.start;
  #end
  writeTiles(bucket, firstTile, tilesIn(size), size);
  writeRule(record + BUCKET_TREE);
}
