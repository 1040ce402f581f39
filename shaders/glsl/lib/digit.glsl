// The digit that a pass sorts by. Digits never straddle the two words of a key.
#include "map.glsl"

Map digitMap;
uint digitShift;

void chooseDigit(Job job) {
  digitShift = job.shift;
  if (PREFIX == 1) {
    digitMap = loadMap();
  }
}

uint digitOf(uvec2 key) {
  uvec2 bits = ordered(key);
  uint word = mix(bits.x, bits.y, WIDE == 1 && digitShift >= 32);
  if (PREFIX == 1) {
    word = mapped(digitMap, bits);
  }
  return (word >> (digitShift & 31)) & (RADIX - 1);
}
