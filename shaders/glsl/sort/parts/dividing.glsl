// The first partition: it reorders a tile where it lies, and notes its runs.
#include "sort/parts/partition.glsl"

// Slots past the end repeat the last.
void loadTile(uint start, uint generate) {
  UNROLL(j, DIVISION) {
    values[j] = start + min(stripe(j), tileSize - 1);
    keys[j] = loadKey(KEEP == 1 ? givenKeys : homeKeys, values[j]);
  }
  if (VALUES == 1 && generate == 0) {
    UNROLL(j, DIVISION) {
      values[j] = loadWord(homeValues, values[j]);
    }
  }
}

// `first` is the tile's word in the first column.
void writeRuns(uint first, uint tileCount, uint buckets) {
  UNROLL(i, OWN_DIGITS) {
    uint bucket = local * OWN_DIGITS + i;
    if (bucket < buckets) {
      uvec2 span = min(spans[i], tileSize);
      columns[bucket * (tileCount + 1) + first] = span.x | ((span.y - span.x) << 16);
    }
  }
}
