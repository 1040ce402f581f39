// An invocation takes the segments that start in one stretch of the keys. It packs the short ones into pieces that
// fill a workgroup, and cuts each long one into chunks. Offsets that decrease leave nothing to do.
#include "segments/parts/offsets.glsl"
#include "segments/parts/reserving.glsl"

// For each position, the number of offsets below it. The two searches wait for memory together.
uvec2 offsetsBelow(uvec2 positions) {
  uvec2 found = uvec2(0);
  for (uint left = segmentCount + 2; left > 1; left -= left / 2) {
    uvec2 probes = found + left / 2;
    found = mix(found, probes, lessThan(uvec2(offsetAt(probes.x - 1), offsetAt(probes.y - 1)), positions));
  }
  return found;
}

// The last offset from `first` to `last` that is at most `position`, as the first is.
uint lastUpTo(uint position, uint first, uint last) {
  for (uint left = last + 1 - first; left > 1; left -= left / 2) {
    first += offsetAt(first + left / 2) <= position ? left / 2 : 0;
  }
  return first;
}

// The next piece, chunk and tile.
uvec3 next;

void addPiece(uint start, uint end, bool lists) {
  if (lists) WordPairs(piecesAddress).at[next.x] = uvec2(start, end - start);
  next.x++;
}

void addChunks(uint start, uint end, bool lists) {
  uint tileCount = divideUp(end - start, parameters.tile);
  uint chunkCount = divideUp(tileCount, parameters.chunkTiles);
  for (uint i = 0; lists && i < chunkCount; i++) {
    WordPairs(ownersAddress).at[2 * (next.y + i)] = uvec2(start, end);
    WordPairs(ownersAddress).at[2 * (next.y + i) + 1] = next.yz;
  }
  next.yz += uvec2(chunkCount, end - start > parameters.wholeUpTo ? tileCount : 0);
}

void walk(uint segment, uint last, bool lists) {
  uint stop = offsetAt(last);
  for (uint start = offsetAt(segment); start < stop;) {
    segment = lastUpTo(start + parameters.capacity, segment, last);
    uint end = offsetAt(segment);
    if (end > start) {
      addPiece(start, end, lists);
    } else {
      end = offsetAt(++segment);
      addChunks(start, end, lists);
    }
    start = end;
  }
}

void main() {
  readCounts();
  uint stretch = workgroupIndex() * WORKGROUP_SIZE + gl_LocalInvocationIndex;
  if (stretch >= divideUp(count, parameters.stretch) || state[DISORDERED] != 0) return;
  uvec2 ends = offsetsBelow(uvec2(stretch, stretch + 1) * parameters.stretch);
  // Walking twice costs less than waiting for an atomic at each step.
  next = uvec3(0);
  walk(ends.x, ends.y, false);
  next = uvec3(reserve(PIECE_JOB, next.x), reserve(CHUNK_JOB, next.y), reserve(TILE_JOB, next.z));
  walk(ends.x, ends.y, true);
}
