// A workgroup for each bucket walks its column of runs. It cuts the bucket into tiles, samples it, and writes the
// tree that divides it into parts.
#include "lib/raking.glsl"
#include "sort/parts/job.glsl"
#include "sort/parts/splitters.glsl"

const uint BATCH = 8;

// Where the bucket starts in the sorted array, and its size.
shared uint extent[2];

uint column;
// The invocation's share of the runs, one for each tile of `divide`.
uint firstRun;
uint endRun;

uint[BATCH] loadBatch(uint run) {
  uint entries[BATCH];
  UNROLL(i, BATCH) {
    entries[i] = run + i < endRun ? columns[column + run + i] : 0;
  }
  return entries;
}

// Returns the keys of the bucket before the invocation's first run.
uint measureBucket() {
  uvec2 sum = uvec2(0);
  for (uint run = firstRun; run < endRun; run += BATCH) {
    uint entries[BATCH] = loadBatch(run);
    UNROLL(i, BATCH) {
      sum += uvec2(entries[i] & 0xffff, entries[i] >> 16);
    }
  }
  if (local == 0) extent[0] = 0;
  uint before = sumBefore(sum.y, 0);
  atomicAdd(extent[0], sum.x);
  if (local == WORKGROUP_SIZE - 1) extent[1] = before + sum.y;
  barrier();
  return before;
}

// Replaces each run's length with its position in the bucket, modulo 2^16. Notes the runs in which tiles start,
// and in `memory` where the samples are.
void walkRuns(uint position, uint firstTile) {
  uint next = position / sampleStride;
  next += uint(samplePosition(next) < position);
  uint wanted = samplePosition(next);
  for (uint batch = firstRun; batch < endRun; batch += BATCH) {
    uint entries[BATCH] = loadBatch(batch);
    UNROLL(i, BATCH) {
      uint run = batch + i;
      uint end = position + (entries[i] >> 16);
      if (run < endRun) {
        columns[column + run] = (entries[i] & 0xffff) | (position << 16);
      }
      uint tile = divideUp(position, TILE);
      if (tile * TILE < end) {
        uint at = TILE_WORDS * (firstTile + tile);
        tiles[at] = run;
        if (tile > 0) tiles[at + 1 - TILE_WORDS] = run + 1;
      }
      [[dont_unroll]] for (; wanted < end && next < sampleCount; wanted = samplePosition(++next)) {
        memory[next] = run * TILE + (entries[i] & 0xffff) + wanted - position;
      }
      position = end;
    }
  }
}

// A tile is its first run, the end of its runs, its bucket, and its position there. The last may be empty.
void writeTiles(uint firstTile, uint tileCount, uint size, uint runs) {
  for (uint tile = local; tile < tileCount; tile += WORKGROUP_SIZE) {
    uint at = TILE_WORDS * (firstTile + tile);
    if (tile * TILE >= size) tiles[at] = runs;
    if (tile * TILE + TILE >= size) tiles[at + 1] = runs;
    tiles[at + 2] = workgroupIndex();
    tiles[at + 3] = tile * TILE;
  }
}

void main() {
  local = gl_LocalInvocationIndex;
  uint bucket = workgroupIndex();
  if (bucket >= parameters.buckets) return;
  uint runs = divideUp(currentJob().count, TILE);
  column = bucket * (runs + 1);
  firstRun = min(local * divideUp(runs, WORKGROUP_SIZE), runs);
  endRun = min(firstRun + divideUp(runs, WORKGROUP_SIZE), runs);
  clearFindings();

  uint position = measureBucket();
  uint start = extent[0];
  uint size = extent[1];
  uint firstTile = start / TILE + bucket;
  uint tree = (bucket + 1) * TREE_WORDS;
  planSample(size, max(size / max(parameters.capacity / RANGE_SAMPLES, 1), 2 * parameters.parts));
  walkRuns(position, firstTile);
  writeTiles(firstTile, (start + size) / TILE - start / TILE + 1, size, runs);
  if (local == 0) {
    columns[column + runs] = size << 16;
    trees[tree + TREE_START] = start;
    trees[tree + TREE_SIZE] = size;
  }
  barrier();
  if (size == 0) return;

  UNROLL(j, DIVISION) {
    samples[j] = ordered(loadKey(homeKeys, memory[min(slot(j), sampleCount - 1)]));
  }
  if (!fitLine(tree, parameters.parts, max(parameters.capacity * 5 / 8 / sampleStride, 1))) {
    writeSplitters(tree, parameters.parts);
  }
}
