// Gives each narrow key a word of its own.
#include "lib/count.glsl"
#include "lib/narrow.glsl"

void main() {
  uint count = currentCount();
  if (workgroupIndex() >= divideUp(count, TILE)) {
    return;
  }
  uint first = workgroupIndex() * TILE;
  for (uint i = first + gl_LocalInvocationIndex; i < min(first + TILE, count); i += WORKGROUP_SIZE) {
    storeWord(keysOut, i, keyAt(i).x);
  }
}
