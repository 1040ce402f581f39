// Finds each offset by a binary search of the keys, so an empty range costs no more than a full one.
#include "lib/count.glsl"
#include "lib/stored.glsl"

// The number in a key's bits, or ALL_BITS if it is larger.
uint rangeOf(uint i) {
  uvec2 key = loadKey(keys, i) & uvec2(parameters.maskLow, parameters.maskHigh);
  uint shift = parameters.shift % 32;
  if (WIDE == 0) {
    return key.x >> shift;
  }
  uint joined = key.y >> shift == 0 ? (key.x >> shift) | (key.y << 1 << (31 - shift)) : ALL_BITS;
  return parameters.shift >= 32 ? key.y >> shift : joined;
}

// The first of the places where the offsets from `first` to `last` can lie, and how many there are.
// These are the steps that all their searches share.
uvec2 narrow(uint first, uint last) {
  uint low = 0;
  uint places = currentCount() + 1;
  while (places > 1) {
    uint step = places / 2;
    uint range = rangeOf(low + step - 1);
    if (range >= first && range < last) {
      break;
    }
    low += range < first ? step : 0;
    places -= step;
  }
  return uvec2(low, places);
}

void main() {
  if (workgroupIndex() > parameters.rangeCount / TILE) {
    return;
  }
  uint local = gl_LocalInvocationIndex;
  uint first = workgroupIndex() * TILE;
  uint last = min(first + TILE - 1, parameters.rangeCount);
  uvec2 window = narrow(first, last);
  uint lows[DIVISION];
  UNROLL(j, DIVISION) {
    lows[j] = window.x;
  }
  for (uint places = window.y; places > 1; places -= places / 2) {
    UNROLL(j, DIVISION) {
      lows[j] += rangeOf(lows[j] + places / 2 - 1) < first + local + j * WORKGROUP_SIZE ? places / 2 : 0;
    }
  }
  UNROLL(j, DIVISION) {
    uint range = first + local + j * WORKGROUP_SIZE;
    if (range <= last) {
      storeWord(offsets, range, lows[j]);
    }
  }
}
