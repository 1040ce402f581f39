// Reorders a tile of keys stably by the digits that a tree gives them, and writes it in one piece.
// The kernel says where, in `storeKey` and `storeValue`.
#include lib/places
#include lib/key

// The tree lies after the marks of the runs. Node 0 counts the digits that are closed.
const NODES = TILE + TILE / 32;

var<private> keys: array<vec2u, DIVISION>;
var<private> values: array<u32, DIVISION>;
var<private> tileSize: u32;
// The least and the greatest that the line was fitted to.
var<private> highWords: vec2u;

fn holdsKey(j: u32) -> bool {
  return i32(j * width) < i32(tileSize - stripe(0));
}

// A splitter that takes no equal keys from this tile becomes the next larger key. The largest has none, so its digit
// is closed instead. Returns the line.
fn loadTree(tree: u32, tile: u32) -> vec4u {
  for (var node = local + 1; node < RADIX; node += WORKGROUP_SIZE) {
    var key = vec2u(trees[tree + TREE_KEYS + node], ALL_BITS);
    #if WIDE
    key.y = trees[tree + TREE_KEYS + RADIX + node];
    #end
    if (tile < trees[tree + TREE_TILES + node]) {
      if (all(key == vec2u(ALL_BITS))) {
        atomicAdd(&memory[NODES], 1);
      } else {
        key += vec2u(1, u32(key.x == ALL_BITS));
      }
    }
    poke(NODES + node, key.x);
    #if WIDE
    poke(NODES + RADIX + node, key.y);
    #end
  }
  let at = tree + TREE_LINE;
  let line = vec4u(trees[at], trees[at + 1], trees[at + 2], trees[at + 3]);
  #if WIDE
  highWords = vec2u(trees[tree + TREE_WINDOW], trees[tree + TREE_WINDOW + 1]);
  #end
  workgroupBarrier();
  return line;
}

fn splitterAt(node: u32) -> vec2u {
  #if WIDE
  return vec2u(peek(NODES + node), peek(NODES + RADIX + node));
  #else
  return vec2u(peek(NODES + node), 0);
  #end
}

// Four keys go down together, since the compiler keeps atomics in order.
fn searchTree(digits: u32) {
  let last = digits - 1 - peek(NODES);
  let root = splitterAt(1);
  #unroll four FOURS
  var sought: array<vec2u, 4>;
  var nodes: array<u32, 4>;
  #unroll i 4
  sought[i] = ordered(keys[min(4 * four + i, DIVISION - 1)]);
  nodes[i] = 2 + u32(!below(sought[i], root));
  #end
  #unroll level 7
  #unroll i 4
  if (4 * four + i < DIVISION) {
    nodes[i] = 2 * nodes[i] + u32(!below(sought[i], splitterAt(nodes[i])));
  }
  #end
  #end
  #unroll i 4
  if (4 * four + i < DIVISION) {
    places[min(4 * four + i, DIVISION - 1)] = min(nodes[i] - RADIX, last);
  }
  #end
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
    places[j] = select(RADIX - 1, places[j], holdsKey(j));
    #end
  }
}

fn reorderedKeys(word: u32) -> array<u32, DIVISION> {
  var words: array<u32, DIVISION>;
  #unroll j DIVISION
  words[j] = keys[j][word];
  #end
  send(words);
  return receive();
}

// An invocation writes the slots that it would read, so a tile can go back where it was.
fn writeTile(start: u32) {
  let low = reorderedKeys(0);
  #if WIDE
  let high = reorderedKeys(1);
  #else
  let high = low;
  #end
  #unroll j DIVISION
  if (holdsKey(j)) {
    storeKey(start + stripe(j), stored(vec2u(low[j], high[j])));
  }
  #end
  #if VALUES
  send(values);
  values = receive();
  #unroll j DIVISION
  if (holdsKey(j)) {
    storeValue(start + stripe(j), values[j]);
  }
  #end
  #end
}
