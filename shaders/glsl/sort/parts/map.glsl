// The adaptive sort takes its digits from a monotone map of the keys onto 32 bits, fitted to a sample so that
// the top bits spread the keys evenly. A poor fit costs speed, never order.
#include "lib/key.glsl"
#include "sort/parts/job.glsl"

struct Map {
  Window window;
  uint highest;
  // What the window shows is clamped to low..high. For floats, the gap around zero is cut out.
  uint low;
  uint gapStart;
  uint gapEnd;
  uint high;
  uint shift;
  uint scale;
  uint useTable;
};

Map loadMap() {
  return Map(
    Window(state[MAP], state[MAP + 1], state[MAP + 2]), state[MAP + 3],
    state[MAP + 4], state[MAP + 5], state[MAP + 6], state[MAP + 7],
    state[MAP + 8], state[MAP + 9], state[MAP + 10]);
}

uint windowed(Map map, uvec2 key) {
  uint seen = seenThrough(map.window, key);
  if (WIDE == 0) {
    return seen;
  }
  return mix(mix(seen, ALL_BITS, key.y > map.highest), 0, key.y < map.window.base);
}

uint mappedLinearly(Map map, uvec2 key) {
  uint seen = windowed(map, key);
  uint along = min(max(seen, map.low) - map.low, map.gapStart - map.low);
  if (FLOAT == 1) {
    along += min(max(seen, map.gapEnd) - map.gapEnd, map.high - map.gapEnd);
  }
  return (along >> map.shift) * map.scale;
}

// An entry holds where its bin starts and how wide it is, 16 bits each.
uint throughTable(uint even) {
  uint entry = table[even >> MAP_BIN_SHIFT];
  return (entry & 0xffff0000u) + ((even >> (MAP_BIN_SHIFT - 16)) & 0xffff) * (entry & 0xffff);
}

uint mapped(Map map, uvec2 key) {
  uint even = mappedLinearly(map, key);
  return map.useTable == 1 ? throughTable(even) : even;
}
