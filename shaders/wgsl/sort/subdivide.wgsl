// Gathers a tile of a bucket from its runs, and writes it to the spare arrays in the order of the bucket's parts.
// The tile's row gets the end of each part.
#include sort/parts/subdividing
#include sort/parts/job

// Slots past the end read any key.
fn gatherTile(count: u32) {
  #unroll j DIVISION
  values[j] = min(sourceOf(stripe(j), peek(HEADS + stripe(j) / 32)), max(count, 1) - 1);
  #end
  #unroll j DIVISION
  keys[j] = vec2u(homeKeys[values[j]]);
  #end
  #if VALUES
  #unroll j DIVISION
  values[j] = homeValues[values[j]];
  #end
  #end
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, sg: SgBuiltins) {
  local = sg.local_index;
  let count = currentJob().count;
  let tile = workgroupIndex(id);
  if (tile >= count / TILE + parameters.buckets) {
    return;
  }
  let job = tiles[tile];
  joinGroup(sg);
  let tree = (job.z + 1) * TREE_WORDS;
  let start = trees[tree + TREE_START] + job.w;
  // An empty tile runs through, because WGSL cannot know that all invocations would leave.
  tileSize = select(0, min(TILE, trees[tree + TREE_SIZE] - job.w), job.x < job.y);
  markRuns(job.x, job.y, job.z * (divideUp(count, TILE) + 1), job.w);
  let line = loadTree(tree, 0, parameters.parts);
  gatherTile(count);

  takeDigits(line, parameters.parts);
  rankDigits();
  placeDigits();
  writeRow(tile);
  writeTile(start);
}
