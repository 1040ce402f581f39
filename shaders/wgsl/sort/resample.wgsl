// A workgroup for each bucket walks its column of runs. It cuts the bucket into tiles, samples it, and writes the
// tree that divides it into parts.
#include lib/raking
#include sort/parts/job
#include sort/parts/splitters

const BATCH = 8u;

// Where the bucket starts in the sorted array, and its size.
var<workgroup> extent: array<atomic<u32>, 2>;

var<private> column: u32;
// The invocation's share of the runs, one for each tile of `divide`.
var<private> firstRun: u32;
var<private> endRun: u32;

fn loadBatch(run: u32) -> array<u32, BATCH> {
  var entries: array<u32, BATCH>;
  #unroll i 8
  entries[i] = select(0, columns[column + min(run + i, endRun - 1)], run + i < endRun);
  #end
  return entries;
}

// Returns the keys of the bucket before the invocation's first run.
fn measureBucket() -> u32 {
  var sum = vec2u();
  for (var run = firstRun; run < endRun; run += BATCH) {
    let entries = loadBatch(run);
    #unroll i 8
    sum += vec2u(entries[i] & 0xffff, entries[i] >> 16);
    #end
  }
  let before = sumBefore(sum.y, 0);
  atomicAdd(&extent[0], sum.x);
  if (local == WORKGROUP_SIZE - 1) {
    atomicStore(&extent[1], before + sum.y);
  }
  workgroupBarrier();
  return before;
}

// Replaces each run's length with its position in the bucket, modulo 2^16. Notes the runs in which tiles start,
// and in `memory` where the samples are.
fn walkRuns(before: u32, firstTile: u32) {
  var position = before;
  var next = position / sampleStride;
  next += u32(samplePosition(next) < position);
  var wanted = samplePosition(next);
  for (var batch = firstRun; batch < endRun; batch += BATCH) {
    let entries = loadBatch(batch);
    #unroll i 8
    let run = batch + i;
    let end = position + (entries[i] >> 16);
    if (run < endRun) {
      columns[column + run] = (entries[i] & 0xffff) | (position << 16);
    }
    let tile = divideUp(position, TILE);
    if (tile * TILE < end) {
      let at = TILE_WORDS * (firstTile + tile);
      tiles[at] = run;
      if (tile > 0) {
        tiles[at + 1 - TILE_WORDS] = run + 1;
      }
    }
    for (; wanted < end && next < sampleCount; wanted = samplePosition(next)) {
      poke(next, run * TILE + (entries[i] & 0xffff) + wanted - position);
      next++;
    }
    position = end;
    #end
  }
}

// A tile is its first run, the end of its runs, its bucket, and its position there. The last may be empty.
fn writeTiles(bucket: u32, firstTile: u32, tileCount: u32, size: u32, runs: u32) {
  for (var tile = local; tile < tileCount; tile += WORKGROUP_SIZE) {
    let at = TILE_WORDS * (firstTile + tile);
    if (tile * TILE >= size) {
      tiles[at] = runs;
    }
    if (tile * TILE + TILE >= size) {
      tiles[at + 1] = runs;
    }
    tiles[at + 2] = bucket;
    tiles[at + 3] = tile * TILE;
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  local = index;
  let bucket = workgroupIndex(id);
  if (bucket >= parameters.buckets) {
    return;
  }
  let runs = divideUp(currentJob().count, TILE);
  column = bucket * (runs + 1);
  firstRun = min(local * divideUp(runs, WORKGROUP_SIZE), runs);
  endRun = min(firstRun + divideUp(runs, WORKGROUP_SIZE), runs);

  let position = measureBucket();
  let start = atomicLoad(&extent[0]);
  let size = atomicLoad(&extent[1]);
  let firstTile = start / TILE + bucket;
  let tree = (bucket + 1) * TREE_WORDS;
  planSample(size, max(size / max(parameters.capacity / RANGE_SAMPLES, 1), 2 * parameters.parts), bucket);
  walkRuns(position, firstTile);
  writeTiles(bucket, firstTile, (start + size) / TILE - start / TILE + 1, size, runs);
  if (local == 0) {
    columns[column + runs] = size << 16;
    trees[tree + TREE_START] = start;
    trees[tree + TREE_SIZE] = size;
  }
  workgroupBarrier();

  if (size > 0) {
    #unroll j DIVISION
    samples[j] = ordered(vec2u(homeKeys[peek(min(slot(j), sampleCount - 1))]));
    #end
  }
  let unsorted = fitLine(tree, parameters.parts, max(parameters.capacity * 5 / 8 / sampleStride, 1));
  if (unsorted > 0) {
    writeSplitters(tree, parameters.parts, unsorted);
  }
}
