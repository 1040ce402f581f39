// Reorders a tile of keys stably by the digits that a tree gives them, and writes it in one piece.
#include "lib/places.glsl"
#include "lib/key.glsl"

// The tree lies after the marks of the runs. Node 0 holds the last digit that a key can get.
const uint NODES = TILE + TILE / 32;

uvec2 keys[DIVISION];
uint values[DIVISION];
uint tileSize;
// The least and the greatest that the line was fitted to.
uvec2 highWords;

bool holdsKey(uint j) {
  return int(j * width) < int(tileSize - stripe(0));
}

void clearTree(uint digits) {
  if (local == 0) memory[NODES] = digits - 1;
}

// A splitter that takes no equal keys from this tile becomes the next larger key. The largest has none, so its digit
// is closed instead. Returns the line.
uvec4 loadTree(uint tree, uint tile) {
  uint closed = 0;
  for (uint node = local + 1; node < RADIX; node += WORKGROUP_SIZE) {
    uvec2 key = uvec2(trees[tree + TREE_KEYS + node], WIDE == 1 ? trees[tree + TREE_KEYS + RADIX + node] : ALL_BITS);
    bool later = tile < trees[tree + TREE_TILES + node];
    bool largest = key == uvec2(ALL_BITS);
    closed += uint(later && largest);
    key += later && !largest ? uvec2(1, key.x == ALL_BITS) : uvec2(0);
    memory[NODES + node] = key.x;
    if (WIDE == 1) memory[NODES + RADIX + node] = key.y;
  }
  if (closed > 0) atomicAdd(memory[NODES], -closed);
  uint at = tree + TREE_LINE;
  uvec4 line = uvec4(trees[at], trees[at + 1], trees[at + 2], trees[at + 3]);
  if (WIDE == 1) highWords = uvec2(trees[tree + TREE_WINDOW], trees[tree + TREE_WINDOW + 1]);
  barrier();
  return line;
}

void searchTree() {
  uint last = memory[NODES];
  UNROLL(j, DIVISION) {
    uvec2 key = ordered(keys[j]);
    uint node = 1;
    UNROLL(level, 8) {
      uvec2 splitter = uvec2(memory[NODES + node], WIDE == 1 ? memory[NODES + RADIX + node] : 0);
      node = 2 * node + uint(!below(key, splitter));
    }
    places[j] = min(node - RADIX, last);
  }
}

uint digitOnLine(uvec4 line, uvec2 key) {
  uint seen = seenThrough(windowOver(highWords.x, highWords.y), key);
  if (WIDE == 1) seen = key.y < highWords.x ? 0 : key.y > highWords.y ? ALL_BITS : seen;
  return (min(max(seen, line.x) - line.x, line.y) >> line.z) * line.w >> LINE_BITS;
}

// Slots past the end get the last digit, which keeps them at the end.
void takeDigits(uvec4 line) {
  if (line.w != 0) {
    UNROLL(j, DIVISION) {
      places[j] = digitOnLine(line, ordered(keys[j]));
    }
  } else {
    searchTree();
  }
  if (tileSize == TILE) return;
  UNROLL(j, DIVISION) {
    places[j] = holdsKey(j) ? places[j] : RADIX - 1;
  }
}

// An invocation writes the slots that it would read, so a tile can go back where it was.
void writeTile(uvec2 keysOut, uvec2 valuesOut, uint start) {
  uint low[DIVISION];
  uint high[DIVISION];
  UNROLL(j, DIVISION) {
    low[j] = keys[j].x;
    high[j] = keys[j].y;
  }
  send(low);
  receive(low);
  if (WIDE == 1) {
    send(high);
    receive(high);
  }
  Slice target = sliceFrom(keysOut, start + stripe(0), 4 << WIDE);
  UNROLL(j, DIVISION) {
    if (holdsKey(j)) storeKey(target, j * width, uvec2(low[j], high[j]));
  }
  if (VALUES == 0) return;
  send(values);
  receive(values);
  target = sliceFrom(valuesOut, start + stripe(0), 4);
  UNROLL(j, DIVISION) {
    if (holdsKey(j)) storeWord(target, j * width, values[j]);
  }
}
