// The adaptive sort takes its digits from a monotone map of the keys onto 32 bits, fitted to a sample so that
// the top bits spread the keys evenly. A poor fit costs speed, never order.
#include lib/key
#include sort/parts/job

struct Map {
  window: Window,
  highest: u32,
  // What the window shows is clamped to low..high. For floats, the gap around zero is cut out.
  low: u32,
  gapStart: u32,
  gapEnd: u32,
  high: u32,
  shift: u32,
  scale: u32,
  useTable: u32,
}

fn loadMap() -> Map {
  return Map(
    Window(stateWord(MAP), stateWord(MAP + 1), stateWord(MAP + 2)), stateWord(MAP + 3),
    stateWord(MAP + 4), stateWord(MAP + 5), stateWord(MAP + 6), stateWord(MAP + 7),
    stateWord(MAP + 8), stateWord(MAP + 9), stateWord(MAP + 10));
}

fn windowed(map: Map, key: vec2u) -> u32 {
  let seen = seenThrough(map.window, key);
  if (WIDE == 0) {
    return seen;
  }
  return select(select(seen, ALL_BITS, key.y > map.highest), 0, key.y < map.window.base);
}

fn mappedLinearly(map: Map, key: vec2u) -> u32 {
  let seen = windowed(map, key);
  var distance = min(max(seen, map.low) - map.low, map.gapStart - map.low);
  if (FLOAT == 1) {
    distance += min(max(seen, map.gapEnd) - map.gapEnd, map.high - map.gapEnd);
  }
  return (distance >> map.shift) * map.scale;
}

// An entry holds where its bin starts and how wide it is, 16 bits each.
fn throughTable(even: u32) -> u32 {
  let entry = table[even >> MAP_BIN_SHIFT];
  return (entry & 0xffff0000) + ((even >> (MAP_BIN_SHIFT - 16)) & 0xffff) * (entry & 0xffff);
}

fn mapped(map: Map, key: vec2u) -> u32 {
  let even = mappedLinearly(map, key);
  if (map.useTable == 1) {
    return throughTable(even);
  }
  return even;
}
