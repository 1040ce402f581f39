// Turns each word of the chunk rows into the place where the chunk's keys with that digit go.
// A workgroup takes a few digits; each invocation takes a slice of the rows for one of them.
#include sort/parts/job
#include sort/parts/slices

// For each slice and digit: the keys with a smaller digit, and the keys with that digit.
var<workgroup> sums: array<array<vec2u, SPINE_DIGITS>, SLICES>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let rows = divideUp(currentJob().count, parameters.chunkTiles * parameters.tile);
  if (rows == 0 || workgroupIndex(id) >= RADIX / SPINE_DIGITS) {
    return;
  }
  let column = local % SPINE_DIGITS;
  let slice = local / SPINE_DIGITS;
  let digit = workgroupIndex(id) * SPINE_DIGITS + column;
  let start = slice * divideUp(rows, SLICES);
  let end = min(start + divideUp(rows, SLICES), rows);

  sums[slice][column] = sumSlice(start, end, digit);
  workgroupBarrier();

  var place = 0u;
  #unroll other SLICES
  place += sums[other][column].x + select(0, sums[other][column].y, other < slice);
  #end
  placeSlice(start, end, digit, place);
}
