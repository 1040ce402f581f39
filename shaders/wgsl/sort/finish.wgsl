// Gathers a range that `pack` made, with one run from each tile of its bucket, and sorts it into its place.
#include sort/parts/range
#include sort/parts/runs

// The keys in the parts before `parts.x` and before `parts.y`, summed over the first `tileCount` tiles.
fn keysBefore(parts: vec2u, firstRow: u32, tileCount: u32) -> vec2u {
  let at = firstRow + (max(tileCount, 1) - 1) * parameters.parts + max(parts, vec2u(1)) - 1;
  return select(vec2u(), vec2u(rows[at.x], rows[at.y]), min(parts, vec2u(tileCount)) > vec2u());
}

fn markRuns(range: u32) {
  // Its start and size, its bucket's start, and the keys of its first part that earlier ranges take.
  let extent = ranges[2 * range];
  // Its first part and the end of them, its bucket's first row, and the number of those.
  let table = ranges[2 * range + 1];
  rangeStart = extent.x;
  rangeSize = extent.y;
  // `merge` needs the keys of a part that takes several ranges.
  dropsKeys = KEEP == 1 && extent.w == 0 && rangeSize < CAPACITY;
  for (var tile = local; tile < table.w; tile += WORKGROUP_SIZE) {
    let before = keysBefore(table.xy, table.z, tile);
    let after = keysBefore(table.xy, table.z, tile + 1);
    let source = extent.z + tile * parameters.tile + after.x - before.x;
    markRun(i32(before.y - before.x - extent.w), i32(after.y - after.x - extent.w), source);
  }
  workgroupBarrier();
}

// Slots past the end repeat the first key.
fn gatherRange() -> array<vec2u, DIVISION> {
  let first = peek(0);
  #unroll j DIVISION
  let heads = peek(HEADS + slot(0) / 32 + j * (WORKGROUP_SIZE / 32));
  values[j] = select(first, sourceOf(slot(j), heads), holdsKey(j));
  #end
  var keys: array<vec2u, DIVISION>;
  #unroll j DIVISION
  keys[j] = vec2u(spareKeys[values[j]]);
  #if VALUES
  values[j] = spareValues[values[j]];
  #end
  #end
  return keys;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, sg: SgBuiltins) {
  local = sg.local_index;
  if (workgroupIndex(id) >= stateWord(FINISH_JOB + JOB_COUNT)) {
    return;
  }
  markRuns(workgroupIndex(id));
  let keys = gatherRange();
  workgroupBarrier();
  forgetSlots();
  clearBins();

  #if WIDE
  storeOwnKeys(keys);
  #end
  measureKeys(keys);
  if (WIDE == 0 && !wordsSuffice) {
    storeOwnKeys(keys);
  }
  let verdict = spreadLevels();
  if ((verdict & STAYS_CROWDED) != 0) {
    joinGroup(sg);
  }
  sortWords(verdict);
  moveHome(verdict);
}
