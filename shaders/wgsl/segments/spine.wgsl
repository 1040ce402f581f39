// Turns the chunk rows of each long segment into places. The workgroups of its first few chunks share its digits:
// the more chunks it has, the fewer digits each takes, in more slices.
#include sort/parts/slices
#include segments/parts/long

var<workgroup> sums: array<vec2u, RADIX>;

var<private> owner: Segment;
var<private> rows: u32;
var<private> slices: u32;

// The first and the end of a slice's rows.
fn rowsOf(slice: u32) -> vec2u {
  return owner.firstChunk + min(vec2u(slice, slice + 1) * divideUp(rows, slices), vec2u(rows));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let chunk = workgroupIndex(id);
  if (chunk >= chunkCount()) {
    return;
  }
  owner = ownerOf(chunk);
  rows = chunksIn(owner.end - owner.start);
  slices = min(1u << bitLength((rows - 1) / BATCH), RADIX / SPINE_DIGITS);
  let digits = RADIX / slices;
  let firstDigit = (chunk - owner.firstChunk) * digits;
  let items = select(0u, RADIX, firstDigit < RADIX);

  for (var item = local; item < items; item += WORKGROUP_SIZE) {
    let own = rowsOf(item / digits);
    sums[item] = sumSlice(own.x, own.y, firstDigit + item % digits);
  }
  workgroupBarrier();
  for (var item = local; item < items; item += WORKGROUP_SIZE) {
    var place = owner.start;
    for (var other = item % digits; other < RADIX; other += digits) {
      place += sums[other].x + select(0, sums[other].y, other < item);
    }
    let own = rowsOf(item / digits);
    placeSlice(own.x, own.y, firstDigit + item % digits, place);
  }
}
