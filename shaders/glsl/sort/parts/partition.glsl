// Reorders a tile of keys stably by the digits that a tree gives them, and writes it in one piece.
#include "lib/places.glsl"
#include "lib/key.glsl"

// The tree lies after the marks of the runs. A splitter's node is its digit with the bits reversed, so each level is
// in one piece, and each step of a search sets one bit. Node 0 holds the last digit that a key can get.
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

uint reversed(uint digit) {
  return bitfieldReverse(digit) >> (32 - DIGIT_BITS);
}

// A splitter that takes no equal keys from this tile becomes the next larger key. The largest has none, so its digit
// is closed instead.
void loadSplitter(uint tree, uint tile, uint digit, uint digits) {
  uvec2 key = uvec2(ALL_BITS);
  if (digit < digits) {
    key.x = trees[tree + TREE_KEYS + digit];
    if (WIDE == 1) key.y = trees[tree + TREE_KEYS + RADIX + digit];
    bool later = tile < trees[tree + TREE_TILES + digit];
    bool largest = key == uvec2(ALL_BITS);
    if (later && largest) atomicAdd(memory[NODES], ALL_BITS);
    if (later && !largest) key += uvec2(1, key.x == ALL_BITS);
  }
  memory[NODES + reversed(digit)] = key.x;
  if (WIDE == 1) memory[NODES + DIGITS + reversed(digit)] = key.y;
}

// Returns the line, whose slope is 0 where the splitters apply.
uvec4 loadTree(uint tree, uint tile, uint digits) {
  uint at = tree + TREE_LINE;
  uvec4 line = uvec4(trees[at], trees[at + 1], trees[at + 2], trees[at + 3]);
  if (WIDE == 1) highWords = uvec2(trees[tree + TREE_WINDOW], trees[tree + TREE_WINDOW + 1]);
  UNROLL(i, OWN_DIGITS) {
    if (line.w == 0 && slot(i) - 1 < DIGITS - 1) loadSplitter(tree, tile, slot(i), digits);
  }
  barrier();
  return line;
}

uvec2 splitterAt(uint node) {
  return uvec2(memory[NODES + node], WIDE == 1 ? memory[NODES + DIGITS + node] : 0);
}

// Paths count in bytes, which spares each step a shift.
void searchTree() {
  uint last = memory[NODES];
  UNROLL(j, DIVISION) {
    uvec2 key = ordered(keys[j]);
    uint path = 0;
    UNROLL(level, DIGIT_BITS) {
      path = below(key, splitterAt((1u << level) + path / 4 % DIGITS)) ? path : path + (4u << level);
    }
    places[j] = min(reversed(path / 4), last);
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
  if (tileSize < TILE) {
    UNROLL(j, DIVISION) {
      places[j] = holdsKey(j) ? places[j] : DIGITS - 1;
    }
  }
}

void reorderKeys(uint word) {
  uint words[DIVISION];
  UNROLL(j, DIVISION) {
    words[j] = keys[j][word];
  }
  send(words);
  receive(words);
  UNROLL(j, DIVISION) {
    keys[j][word] = words[j];
  }
}

void storeSlots(Slice keysOut, Slice valuesOut, bool full) {
  UNROLL(j, DIVISION) {
    if (full || holdsKey(j)) {
      storeKey(keysOut, j * width, keys[j]);
      if (VALUES == 1) storeWord(valuesOut, j * width, values[j]);
    }
  }
}

// An invocation writes the slots that it would read, so a tile can go back where it was.
void writeTile(uvec2 keysOut, uvec2 valuesOut, uint start) {
  reorderKeys(0);
  if (WIDE == 1) reorderKeys(1);
  if (VALUES == 1) {
    send(values);
    receive(values);
  }
  Slice ownKeys = sliceFrom(keysOut, start + stripe(0), 4 << WIDE);
  Slice ownValues = sliceFrom(valuesOut, start + stripe(0), 4);
  if (tileSize == TILE) {
    storeSlots(ownKeys, ownValues, true);
  } else {
    storeSlots(ownKeys, ownValues, false);
  }
}
