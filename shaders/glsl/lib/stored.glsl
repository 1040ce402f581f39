// A key is its low and high word. A 32-bit key fills both when loaded.
#ifndef STORED_GLSL
#define STORED_GLSL
#include "lib/grid.glsl"

uvec2 loadKey(uvec2 address, uint index) {
  if (WIDE == 0) {
    return uvec2(loadWord(address, index));
  }
  reach(address, index, 8);
  return LOAD(WordPairs, address, index);
}

void storeKey(uvec2 address, uint index, uvec2 key) {
  if (WIDE == 0) {
    storeWord(address, index, key.x);
    return;
  }
  reach(address, index, 8);
  STORE(WordPairs, address, index, key);
}

uvec2 loadKey(Slice slice, uint index) {
  return loadKey(slice.address, slice.first + index);
}

void storeKey(Slice slice, uint index, uvec2 key) {
  storeKey(slice.address, slice.first + index, key);
}

#endif
