// Gathers a tile of a bucket, and writes it to the spare arrays in the order of the bucket's parts.
#include sort/parts/subdividing

// Slots past the end repeat the first key of the segment.
fn gatherTile(segment: u32, whole: bool, position: u32) {
  if (whole) {
    #unroll j DIVISION
    values[j] = position + stripe(j);
    #end
  } else {
    #unroll j DIVISION
    values[j] = sourceOf(stripe(j), peek(HEADS + stripe(j) / 32));
    #end
  }
  #unroll j DIVISION
  values[j] = segment + select(0, values[j], holdsKey(j));
  keys[j] = vec2u(homeKeys[values[j]]);
  #end
  #if VALUES
  if (whole && parameters.generate == 1) {
    #unroll j DIVISION
    values[j] -= (1 - LISTED) * segment;
    #end
  } else {
    #unroll j DIVISION
    values[j] = homeValues[values[j]];
    #end
  }
  #end
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, sg: SgBuiltins) {
  local = sg.local_index;
  let tile = workgroupIndex(id);
  if (tile >= stateWord(SUBDIVIDE_JOB + JOB_COUNT)) {
    return;
  }
  let job = tiles[tile];
  joinGroup(sg);
  let record = job.z * parameters.recordWords;
  let tree = record + BUCKET_TREE;
  let column = trees[record + BUCKET_COLUMN];
  let segment = trees[record + BUCKET_SEGMENT];
  let start = trees[tree + TREE_START] + job.w;
  tileSize = min(TILE, trees[tree + TREE_SIZE] - job.w);
  let whole = column == NO_COLUMN;
  if (!whole) {
    markRuns(job.x, job.y, column, job.w);
  }
  let line = loadTree(tree, 0, parameters.parts);
  gatherTile(segment, whole, job.w);

  takeDigits(line, parameters.parts);
  rankDigits();
  placeDigits();
  writeRow(tile);
  writeTile(start);
}
