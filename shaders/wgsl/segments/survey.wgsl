// Sets a bit for each key that starts a segment, and notes any offset that decreases. Keys outside all segments get
// their own positions as indices.
#include segments/parts/offsets

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  readCounts();
  let first = workgroupIndex(id) * WORKGROUP_SIZE + local;
  let apart = parameters.workgroups * WORKGROUP_SIZE;
  for (var i = first; i < segmentCount; i += apart) {
    let start = offsetAt(i);
    let end = offsetAt(i + 1);
    if (start < end) {
      atomicOr(&heads[start / 32], 1u << (start % 32));
    } else if (start > end) {
      atomicStore(&state[DISORDERED], 1);
    }
  }
  #if INDICES
  let before = offsetAt(0);
  let covered = max(offsetAt(segmentCount), before) - before;
  for (var i = first; i < count - covered; i += apart) {
    let position = i + select(covered, 0, i < before);
    homeValues[position] = position;
  }
  #end
}
