// Loads an invocation's slots of a tile, with zeros past the count.
#ifndef TILE_GLSL
#define TILE_GLSL
#include "lib/chunks.glsl"

uint words[DIVISION];

void loadTile(uvec2 array, uint tile) {
  uint left = itemsFrom(tile);
  // With no branch around them, all loads are in flight at once.
  UNROLL(j, DIVISION) {
    words[j] = loadWord(array, tile * TILE + min(slot(j), left - 1));
  }
  UNROLL(j, DIVISION) {
    words[j] = slot(j) < left ? words[j] : 0;
  }
}

#endif
