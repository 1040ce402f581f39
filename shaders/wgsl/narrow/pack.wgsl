// Packs widened keys two to a word: `each` of them for every `unit` of the count, and at most `most`.
#include lib/count
#include lib/narrow
#include lib/pairs

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let count = min(currentCount() / parameters.unit * parameters.each, parameters.most);
  if (workgroupIndex(id) >= divideUp(count, TILE)) {
    return;
  }
  let first = workgroupIndex(id) * TILE;
  for (var i = first + 2 * local; i < min(first + TILE, count); i += 2 * WORKGROUP_SIZE) {
    storePair(i, narrowed(keysIn[i]) | (narrowed(keysIn[min(i + 1, count - 1)]) << 16), count);
  }
}
