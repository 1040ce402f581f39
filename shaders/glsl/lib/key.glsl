// The order of keys. An ordered 32-bit key fills the low word only.
#ifndef KEY_GLSL
#define KEY_GLSL
#include "lib/stored.glsl"

// The key as an integer, before the order's flip and mask.
uvec2 asInteger(uvec2 key) {
  uint negative = FLOAT * uint(int(key.y) >> 31);
  return key ^ (negative & uvec2(WIDE == 1 ? ALL_BITS : 0x7fffffffu, 0x7fffffffu));
}

bool notANumber(uvec2 key) {
  return FLOAT == 1 && (WIDE == 1 ? ((key.y << 1) | min(key.x, 1)) > 0xffe00000u : key.y << 1 > 0xff000000u);
}

// What every NaN is ordered as. The fraction's top bit keeps it above infinity, even if the mask has no such bit.
uvec2 orderedNan() {
  return uvec2(parameters.maskLow | (1 - WIDE) << 22, parameters.maskHigh | 0x80000);
}

// The unsigned number whose ascending order is the order asked for.
uvec2 ordered(uvec2 key) {
  uvec2 flipped = asInteger(key) ^ uvec2(parameters.flipLow, parameters.flipHigh);
  uvec2 bits = mix(flipped & uvec2(parameters.maskLow, parameters.maskHigh), orderedNan(), bvec2(notANumber(key)));
  return uvec2(bits.x, bits.y * WIDE);
}

bool below(uvec2 a, uvec2 b) {
  return WIDE == 0 ? a.x < b.x : a.y < b.y || (a.y == b.y && a.x < b.x);
}

// A monotone 32-bit view of ordered keys whose high words are at least `base`.
struct Window {
  uint base;
  uint shift;
  uint lowMask;
};

Window windowOver(uint lowest, uint highest) {
  uint shift = bitLength(highest - lowest);
  return Window(lowest, shift, shift == 32 ? 0 : ALL_BITS);
}

uint seenThrough(Window window, uvec2 key) {
  if (WIDE == 0) {
    return key.x;
  }
  // A shift by 32 is undefined. Amounts are taken modulo 32, which the mask makes up for.
  return ((key.y - window.base) << (-window.shift & 31)) | ((key.x >> (window.shift & 31)) & window.lowMask);
}

#endif
