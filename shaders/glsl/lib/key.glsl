// A key is its low and high word. A 32-bit key fills both when loaded, and only the low one when ordered.
#ifndef KEY_GLSL
#define KEY_GLSL
#include "job.glsl"

// The unsigned number whose ascending order is the order asked for.
uvec2 ordered(uvec2 key) {
  uvec2 bits = key ^ uvec2(parameters.flipLow, parameters.flipHigh);
  if (FLOAT == 1) {
    uint negative = uint(int(key.y) >> 31);
    uint magnitude = key.y & 0x7fffffffu;
    bool nan = WIDE == 1 ? (magnitude | min(key.x, 1)) > 0x7ff00000u : magnitude > 0x7f800000u;
    bits ^= uvec2(WIDE == 1 ? negative : negative >> 1, negative >> 1);
    bits = nan ? uvec2(ALL_BITS) : bits;
  } else {
    bits &= uvec2(parameters.maskLow, parameters.maskHigh);
  }
  return uvec2(bits.x, bits.y * WIDE);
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
