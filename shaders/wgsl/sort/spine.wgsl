// Turns each word of the chunk rows into the place where the chunk's keys with that digit go.
// A workgroup takes a few digits; each invocation takes a slice of the rows for one of them.
#include sort/parts/job

const BATCH = 8u;

// For each slice and digit: the keys with a smaller digit, and the keys with that digit.
var<workgroup> sums: array<array<vec2u, SPINE_DIGITS>, SLICES>;

fn loadBatch(row: u32, end: u32, digit: u32) -> array<u32, BATCH> {
  var words: array<u32, BATCH>;
  #unroll i 8
  words[i] = select(0, chunkRows[min(row + i, end - 1) * RADIX + digit], row + i < end);
  #end
  return words;
}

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

  var sum = vec2u();
  for (var row = start; row < end; row += BATCH) {
    let words = loadBatch(row, end, digit);
    #unroll i 8
    sum += vec2u(words[i] >> 16, words[i] & 0xffff);
    #end
  }
  sums[slice][column] = sum;
  workgroupBarrier();

  var place = 0u;
  #unroll other SLICES
  place += sums[other][column].x + select(0, sums[other][column].y, other < slice);
  #end
  for (var row = start; row < end; row += BATCH) {
    let words = loadBatch(row, end, digit);
    #unroll i 8
    if (row + i < end) {
      chunkRows[(row + i) * RADIX + digit] = place;
      place += words[i] & 0xffff;
    }
    #end
  }
}
