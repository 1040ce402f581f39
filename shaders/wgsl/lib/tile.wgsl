// Loads an invocation's slots of a tile, with zeros past the count. The kernel supplies `itemAt`.
#include lib/chunks

var<private> words: array<u32, DIVISION>;

fn loadTile(tile: u32) {
  let left = itemsFrom(tile);
  // With no branch around them, all loads are in flight at once.
  #unroll j DIVISION
  words[j] = itemAt(tile * TILE + min(slot(j), left - 1));
  #end
  #unroll j DIVISION
  words[j] = select(0, words[j], slot(j) < left);
  #end
}
