// Reorders a tile of keys stably by the digits that a tree gives them, and writes it in one piece.
// The kernel says where, in `store`.
#include lib/places
#include lib/key

// The tree lies after the marks of the runs. A splitter's node is its digit with the bits reversed, so each level is
// in one piece, and each step of a search sets one bit. Node 0 counts the digits that are closed.
const NODES = TILE + TILE / 32;

var<private> keys: array<vec2u, DIVISION>;
var<private> values: array<u32, DIVISION>;
var<private> tileSize: u32;
// The least and the greatest that the line was fitted to.
var<private> highWords: vec2u;

fn holdsKey(j: u32) -> bool {
  return i32(j * width) < i32(tileSize - stripe(0));
}

fn reversed(digit: u32) -> u32 {
  return reverseBits(digit) >> (32 - DIGIT_BITS);
}

// A splitter that takes no equal keys from this tile becomes the next larger key. The largest has none, so its digit
// is closed instead.
fn loadSplitter(tree: u32, tile: u32, digit: u32, digits: u32) {
  var key = vec2u(ALL_BITS);
  if (digit < digits) {
    key.x = trees[tree + TREE_KEYS + digit];
    #if WIDE
    key.y = trees[tree + TREE_KEYS + RADIX + digit];
    #end
    if (tile < trees[tree + TREE_TILES + digit]) {
      if (all(key == vec2u(ALL_BITS))) {
        atomicAdd(&memory[NODES], 1);
      } else {
        key += vec2u(1, u32(key.x == ALL_BITS));
      }
    }
  }
  poke(NODES + reversed(digit), key.x);
  #if WIDE
  poke(NODES + DIGITS + reversed(digit), key.y);
  #end
}

// Returns the line, whose slope is 0 where the splitters apply.
fn loadTree(tree: u32, tile: u32, digits: u32) -> vec4u {
  let at = tree + TREE_LINE;
  let line = vec4u(trees[at], trees[at + 1], trees[at + 2], trees[at + 3]);
  #if WIDE
  highWords = vec2u(trees[tree + TREE_WINDOW], trees[tree + TREE_WINDOW + 1]);
  #end
  #unroll i OWN_DIGITS
  if (line.w == 0 && slot(i) - 1 < DIGITS - 1) {
    loadSplitter(tree, tile, slot(i), digits);
  }
  #end
  workgroupBarrier();
  return line;
}

// The remainder spares a clamp.
fn splitterAt(first: u32, path: u32) -> vec2u {
  let node = min(first, DIGITS / 2) + path % (2 * DIGITS) / 4;
  #if WIDE
  return vec2u(peek(NODES + node), peek(NODES + DIGITS + node));
  #else
  return vec2u(peek(NODES + node), 0);
  #end
}

// All keys go down together, since the compiler keeps atomics in order. Paths count in bytes, which spares each step
// a shift.
fn searchTree(digits: u32) {
  let last = digits - 1 - peek(NODES);
  let root = splitterAt(1, 0);
  var paths: array<u32, DIVISION>;
  #unroll level DIGIT_BITS
  #unroll j DIVISION
  var splitter = root;
  if (level > 0) {
    splitter = splitterAt(1u << level, paths[j]);
  }
  paths[j] = select(paths[j] + (4u << level), paths[j], below(ordered(keys[j]), splitter));
  #end
  #end
  #unroll j DIVISION
  places[j] = min(reversed(paths[j] / 4), last);
  #end
}

fn digitOnLine(line: vec4u, key: vec2u) -> u32 {
  var seen = seenThrough(windowOver(highWords.x, highWords.y), key);
  #if WIDE
  seen = select(select(seen, ALL_BITS, key.y > highWords.y), 0, key.y < highWords.x);
  #end
  return ((min(max(seen, line.x) - line.x, line.y) >> (line.z & 31)) * line.w) >> LINE_BITS;
}

// Slots past the end get the last digit, which keeps them at the end.
fn takeDigits(line: vec4u, digits: u32) {
  if (line.w != 0) {
    #unroll j DIVISION
    places[j] = digitOnLine(line, ordered(keys[j]));
    #end
  } else {
    searchTree(digits);
  }
  if (tileSize < TILE) {
    #unroll j DIVISION
    places[j] = select(DIGITS - 1, places[j], holdsKey(j));
    #end
  }
}

fn reorderKeys(word: u32) {
  var words: array<u32, DIVISION>;
  #unroll j DIVISION
  words[j] = keys[j][word];
  #end
  send(words);
  words = receive();
  #unroll j DIVISION
  keys[j][word] = words[j];
  #end
}

fn storeSlots(start: u32, full: bool) {
  let first = start + stripe(0);
  #unroll j DIVISION
  if (full | holdsKey(j)) {
    store(first + j * width, stored(keys[j]), values[j]);
  }
  #end
}

// An invocation writes the slots that it would read, so a tile can go back where it was.
fn writeTile(start: u32) {
  reorderKeys(0);
  #if WIDE
  reorderKeys(1);
  #end
  #if VALUES
  send(values);
  values = receive();
  #end
  if (tileSize == TILE) {
    storeSlots(start, true);
  } else {
    storeSlots(start, false);
  }
}
