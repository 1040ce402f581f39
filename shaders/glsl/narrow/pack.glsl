// Packs widened keys two to a word: `each` of them for every `unit` of the count, and at most `most`.
#include "lib/count.glsl"
#include "lib/narrow.glsl"
#include "lib/pairs.glsl"

void main() {
  uint count = min(currentCount() / parameters.unit * parameters.each, parameters.most);
  if (workgroupIndex() >= divideUp(count, TILE)) {
    return;
  }
  uint first = workgroupIndex() * TILE;
  for (uint i = first + 2 * gl_LocalInvocationIndex; i < min(first + TILE, count); i += 2 * WORKGROUP_SIZE) {
    storePair(i, narrowed(loadWord(keysIn, i)) | narrowed(loadWord(keysIn, min(i + 1, count - 1))) << 16, count);
  }
}
