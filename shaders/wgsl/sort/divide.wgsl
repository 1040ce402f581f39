// Reorders each tile by bucket, in place. A bucket's column gets the start and the length of its run in every tile.
#include sort/parts/partition
#include sort/parts/job

fn store(i: u32, key: StoredKey, value: u32) {
  homeKeys[i] = key;
  #if VALUES
  homeValues[i] = value;
  #end
}

// Slots past the end repeat the last.
fn loadTile(start: u32, generate: u32) {
  #unroll j DIVISION
  values[j] = start + stripe(0) + u32(min(i32(j * width), i32(tileSize - 1 - stripe(0))));
  #if KEEP
  keys[j] = vec2u(givenKeys[values[j]]);
  #else
  keys[j] = vec2u(homeKeys[values[j]]);
  #end
  #end
  #if VALUES
  if (generate == 0) {
    #unroll j DIVISION
    values[j] = homeValues[values[j]];
    #end
  }
  #end
}

fn writeRuns(tile: u32, tileCount: u32) {
  #unroll i OWN_DIGITS
  let bucket = local * OWN_DIGITS + i;
  if (bucket < parameters.buckets) {
    let span = min(spans[i], vec2u(tileSize));
    columns[bucket * (tileCount + 1) + tile] = span.x | ((span.y - span.x) << 16);
  }
  #end
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, sg: SgBuiltins) {
  local = sg.local_index;
  let job = currentJob();
  let tile = workgroupIndex(id);
  let tileCount = divideUp(job.count, TILE);
  if (tile >= tileCount) {
    return;
  }
  joinGroup(sg);
  tileSize = min(TILE, job.count - tile * TILE);
  loadTile(tile * TILE, job.generate);

  takeDigits(loadTree(0, tile, parameters.buckets), parameters.buckets);
  rankDigits();
  placeDigits();
  writeRuns(tile, tileCount);
  writeTile(tile * TILE);
}
