// The chunks and tiles of segments that are too long for a piece. They are listed by `cut`, or follow from the length
// of a row.
#include "segments/parts/rows.glsl"

struct Segment {
  uint start;
  uint end;
  uint firstChunk;
  uint firstTile;
};

uint tilesIn(uint size) {
  return divideUp(size, TILE);
}

uint chunksIn(uint size) {
  return divideUp(tilesIn(size), parameters.chunkTiles);
}

uint chunkCount() {
  return LISTED == 1 ? state[CHUNK_JOB + JOB_COUNT] : rowCount() * chunksIn(parameters.rowLength);
}

Segment ownerOf(uint chunk) {
  if (LISTED == 1) {
    return Segment(owners[4 * chunk], owners[4 * chunk + 1], owners[4 * chunk + 2], owners[4 * chunk + 3]);
  }
  uint size = parameters.rowLength;
  uint row = chunk / chunksIn(size);
  return Segment(row * size, (row + 1) * size, row * chunksIn(size), row * tilesIn(size));
}
