// Gathers a range that `pack` made, with one run from each tile of its bucket, and sorts it into its place.
#include sort/parts/range
#include sort/parts/runs

var<private> sources: array<u32, DIVISION>;

// The keys in the parts before `parts.x` and before `parts.y`, summed over the first `tileCount` tiles.
fn keysBefore(parts: vec2u, firstRow: u32, tileCount: u32) -> vec2u {
  let at = firstRow + (max(tileCount, 1) - 1) * parameters.parts + max(parts, vec2u(1)) - 1;
  return select(vec2u(), vec2u(rows[at.x], rows[at.y]), min(parts, vec2u(tileCount)) > vec2u());
}

// Slots past the end repeat the first key.
fn findSources(at: u32) {
  rangeStart = ranges[at];
  rangeSize = ranges[at + 1];
  let bucketStart = ranges[at + 2];
  let skip = ranges[at + 3];
  // `merge` needs the keys of a part that takes several ranges.
  dropsKeys = KEEP == 1 && skip == 0 && rangeSize < CAPACITY;
  let parts = vec2u(ranges[at + 4], ranges[at + 5]);
  let firstRow = ranges[at + 6];
  let tileCount = ranges[at + 7];
  for (var tile = local; tile < tileCount; tile += WORKGROUP_SIZE) {
    let before = keysBefore(parts, firstRow, tile);
    let after = keysBefore(parts, firstRow, tile + 1);
    let source = bucketStart + tile * parameters.tile + after.x - before.x;
    markRun(i32(before.y - before.x - skip), i32(after.y - after.x - skip), source);
  }
  workgroupBarrier();
  let first = peek(0);
  #unroll j DIVISION
  sources[j] = select(first, sourceOf(slot(j)), holdsKey(j));
  #end
}

fn gatherKeys() -> array<vec2u, DIVISION> {
  var keys: array<vec2u, DIVISION>;
  #unroll j DIVISION
  keys[j] = vec2u(spareKeys[sources[j]]);
  #end
  return keys;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, sg: SgBuiltins) {
  local = sg.local_index;
  if (workgroupIndex(id) >= stateWord(FINISH_JOB + JOB_COUNT)) {
    return;
  }
  findSources(RANGE_WORDS * workgroupIndex(id));
  let keys = gatherKeys();
  joinGroup(sg);
  workgroupBarrier();
  clearBins();

  #if WIDE
  storeOwnKeys(keys);
  #end
  measureKeys(keys);
  // Reading them again costs less than the registers to keep them.
  if (WIDE == 0 && !wordsSuffice) {
    storeOwnKeys(gatherKeys());
  }
  let verdict = spreadLevels();
  #if VALUES
  #unroll j DIVISION
  values[j] = spareValues[sources[j]];
  #end
  #end
  sortWords(verdict);
  moveHome(verdict);
}
