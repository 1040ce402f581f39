// An invocation takes the segments that start in one stretch of the keys. It packs the short ones into pieces that
// fill a workgroup, and cuts each long one into chunks. Offsets that decrease leave nothing to do.
#include "segments/parts/offsets.glsl"

// The number of offsets below `position`, which is at least `found`.
uint offsetsBelow(uint position, uint found) {
  for (uint limit = segmentCount + 1; found < limit;) {
    uint probe = found + (limit - found) / 2;
    if (offsetAt(probe) < position) {
      found = probe + 1;
    } else {
      limit = probe;
    }
  }
  return found;
}

void widenGrid(uint job, uint workgroups) {
  uint gridRows = divideUp(workgroups, GRID_SIDE);
  atomicMax(state[job + JOB_GRID], min(workgroups, GRID_SIDE));
  atomicMax(state[job + JOB_GRID + 1], min(gridRows, GRID_SIDE));
  atomicMax(state[job + JOB_GRID + 2], divideUp(gridRows, GRID_SIDE));
}

// Adds workgroups to a job, and returns the first.
uint reserve(uint job, uint workgroups) {
  uint first = atomicAdd(state[job + JOB_COUNT], workgroups);
  widenGrid(job, first + workgroups);
  return first;
}

void listChunks(uint start, uint end) {
  uint tileCount = divideUp(end - start, parameters.tile);
  uint chunkCount = divideUp(tileCount, parameters.chunkTiles);
  uint firstTile = reserve(TILE_JOB, tileCount);
  uint firstChunk = reserve(CHUNK_JOB, chunkCount);
  for (uint i = 0; i < chunkCount; i++) {
    WordPairs(ownersAddress).at[2 * (firstChunk + i)] = uvec2(start, end);
    WordPairs(ownersAddress).at[2 * (firstChunk + i) + 1] = uvec2(firstChunk, firstTile);
  }
}

void main() {
  readCounts();
  uint stretch = workgroupIndex() * WORKGROUP_SIZE + gl_LocalInvocationIndex;
  if (stretch >= divideUp(count, parameters.stretch) || state[DISORDERED] != 0) return;
  uint next = offsetsBelow(stretch * parameters.stretch, 0);
  uint stop = offsetAt(offsetsBelow((stretch + 1) * parameters.stretch, next));
  uint pieceCount = 0;
  for (uint start = offsetAt(next); start < stop;) {
    next = offsetsBelow(start + parameters.capacity + 1, next);
    uint end = min(offsetAt(next - 1), stop);
    if (end > start) {
      pieceCount = atomicAdd(state[PIECE_JOB + JOB_COUNT], 1) + 1;
      pieces[2 * pieceCount - 2] = start;
      pieces[2 * pieceCount - 1] = end - start;
    } else {
      end = offsetAt(next);
      listChunks(start, end);
    }
    start = end;
  }
  widenGrid(PIECE_JOB, pieceCount);
}
