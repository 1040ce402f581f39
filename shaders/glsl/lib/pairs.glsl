// For kernels in which one invocation has both narrow keys of a word.
#include "lib/grid.glsl"

// Stores the keys `i`, which is even, and `i + 1`, if there are that many.
void storePair(uint i, uint pair, uint count) {
  if (i + 1 == count) {
    pair = (pair & 0xffff) | (loadWord(keysOut, i / 2) & 0xffff0000u);
  }
  storeWord(keysOut, i / 2, pair);
}
