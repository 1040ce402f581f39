// An invocation takes the segments that start in one stretch of the keys. It packs the short ones into pieces that
// fill a workgroup, and cuts each long one into chunks. Offsets that decrease leave nothing to do.
#include segments/parts/offsets
#include segments/parts/reserving

// For each position, the number of offsets below it. The two searches wait for memory together.
fn offsetsBelow(positions: vec2u) -> vec2u {
  var found = vec2u();
  for (var left = segmentCount + 2; left > 1; left -= left / 2) {
    let probes = found + left / 2;
    found = select(found, probes, vec2u(offsetAt(probes.x - 1), offsetAt(probes.y - 1)) < positions);
  }
  return found;
}

// The last offset from `first` to `last` that is at most `position`, as the first is.
fn lastUpTo(position: u32, first: u32, last: u32) -> u32 {
  var found = first;
  for (var left = last + 1 - first; left > 1; left -= left / 2) {
    found += select(0, left / 2, offsetAt(found + left / 2) <= position);
  }
  return found;
}

// The next piece, chunk and tile.
var<private> next: vec3u;

fn addPiece(start: u32, end: u32, lists: bool) {
  if (lists) {
    pieces[2 * next.x] = start;
    pieces[2 * next.x + 1] = end - start;
  }
  next.x++;
}

fn addChunks(start: u32, end: u32, lists: bool) {
  let tileCount = divideUp(end - start, parameters.tile);
  let chunkCount = divideUp(tileCount, parameters.chunkTiles);
  for (var i = 0u; i < select(0, chunkCount, lists); i++) {
    owners[next.y + i] = vec4u(start, end, next.yz);
  }
  next.y += chunkCount;
  next.z += select(0, tileCount, end - start > parameters.wholeUpTo);
}

fn walk(first: u32, last: u32, lists: bool) {
  let stop = offsetAt(last);
  var segment = first;
  for (var start = offsetAt(first); start < stop;) {
    segment = lastUpTo(start + parameters.capacity, segment, last);
    var end = offsetAt(segment);
    if (end > start) {
      addPiece(start, end, lists);
    } else {
      segment++;
      end = offsetAt(segment);
      addChunks(start, end, lists);
    }
    start = end;
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  readCounts();
  let stretch = workgroupIndex(id) * WORKGROUP_SIZE + local;
  if (stretch >= divideUp(count, parameters.stretch) || stateWord(DISORDERED) != 0) {
    return;
  }
  let ends = offsetsBelow(vec2u(stretch, stretch + 1) * parameters.stretch);
  // Walking twice costs less than waiting for an atomic at each step.
  walk(ends.x, ends.y, false);
  next = vec3u(reserve(PIECE_JOB, next.x), reserve(CHUNK_JOB, next.y), reserve(TILE_JOB, next.z));
  walk(ends.x, ends.y, true);
}
