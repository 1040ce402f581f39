// Where NARROW is not 0, keys are packed two to a word. Such a key is loaded as a 32-bit key whose top half orders it.
// Where NARROW is 2, they are f16. The low half then keeps the key, because a NaN's top half has to be that of an f32.
#ifndef NARROW_GLSL
#define NARROW_GLSL
#include "lib/stored.glsl"

// Key `i` of all, from the word that holds it.
uvec2 widened(uint word, uint i) {
  uint bits = (word >> (i % 2 * 16)) & 0xffff;
  return uvec2(NARROW == 2 ? ((bits & 0x7fff) > 0x7c00 ? 0x7fc0 : bits) << 16 | bits : bits << 16);
}

uvec2 keyAt(uint i) {
  return NARROW == 0 ? loadKey(keysIn, i) : widened(loadWord(keysIn, i / 2), i);
}

uint narrowed(uint key) {
  return NARROW == 2 ? key & 0xffff : key >> 16;
}

#endif
