// An invocation takes the segments that start in one stretch of the keys. It packs the short ones into pieces that
// fill a workgroup, and cuts each long one into chunks. Offsets that decrease leave nothing to do.
#include segments/parts/offsets

// The number of offsets below `position`, which is at least `known`.
fn offsetsBelow(position: u32, known: u32) -> u32 {
  var found = known;
  for (var limit = segmentCount + 1; found < limit;) {
    let probe = found + (limit - found) / 2;
    if (offsetAt(probe) < position) {
      found = probe + 1;
    } else {
      limit = probe;
    }
  }
  return found;
}

fn widenGrid(job: u32, workgroups: u32) {
  let gridRows = divideUp(workgroups, GRID_SIDE);
  atomicMax(&state[job + JOB_GRID], min(workgroups, GRID_SIDE));
  atomicMax(&state[job + JOB_GRID + 1], min(gridRows, GRID_SIDE));
  atomicMax(&state[job + JOB_GRID + 2], divideUp(gridRows, GRID_SIDE));
}

// Adds workgroups to a job, and returns the first.
fn reserve(job: u32, workgroups: u32) -> u32 {
  let first = atomicAdd(&state[job + JOB_COUNT], workgroups);
  widenGrid(job, first + workgroups);
  return first;
}

fn listChunks(start: u32, end: u32) {
  let tileCount = divideUp(end - start, parameters.tile);
  let chunkCount = divideUp(tileCount, parameters.chunkTiles);
  let firstTile = reserve(TILE_JOB, tileCount);
  let firstChunk = reserve(CHUNK_JOB, chunkCount);
  for (var i = 0u; i < chunkCount; i++) {
    owners[firstChunk + i] = vec4u(start, end, firstChunk, firstTile);
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  readCounts();
  let stretch = workgroupIndex(id) * WORKGROUP_SIZE + local;
  if (stretch >= divideUp(count, parameters.stretch) || stateWord(DISORDERED) != 0) {
    return;
  }
  var next = offsetsBelow(stretch * parameters.stretch, 0);
  let stop = offsetAt(offsetsBelow((stretch + 1) * parameters.stretch, next));
  var pieceCount = 0u;
  for (var start = offsetAt(next); start < stop;) {
    next = offsetsBelow(start + parameters.capacity + 1, next);
    var end = min(offsetAt(next - 1), stop);
    if (end > start) {
      pieceCount = atomicAdd(&state[PIECE_JOB + JOB_COUNT], 1) + 1;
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
