// The chunks and tiles of segments that are too long for a piece. They are listed by `cut`, or follow from the length
// of a row.
#include segments/parts/rows

struct Segment {
  start: u32,
  end: u32,
  firstChunk: u32,
  firstTile: u32,
}

fn tilesIn(length: u32) -> u32 {
  return divideUp(length, TILE);
}

fn chunksIn(length: u32) -> u32 {
  return divideUp(tilesIn(length), parameters.chunkTiles);
}

#if LISTED
fn chunkCount() -> u32 {
  return stateWord(CHUNK_JOB + JOB_COUNT);
}

fn ownerOf(chunk: u32) -> Segment {
  let words = owners[chunk];
  return Segment(words.x, words.y, words.z, words.w);
}
#else
fn chunkCount() -> u32 {
  return rowCount() * chunksIn(parameters.rowLength);
}

fn ownerOf(chunk: u32) -> Segment {
  let length = parameters.rowLength;
  let row = chunk / chunksIn(length);
  return Segment(row * length, (row + 1) * length, row * chunksIn(length), row * tilesIn(length));
}
#end
