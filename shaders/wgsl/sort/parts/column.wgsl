// Walks a bucket's column of runs, to cut the bucket into tiles and to find its samples.
#include lib/raking
#include sort/parts/samples

// Where the bucket starts in the sorted array, and its size.
var<workgroup> extent: array<atomic<u32>, 2>;

var<private> column: u32;
// One for each tile of `divide`.
var<private> runs: u32;
// Where the invocation's samples are in the home array.
var<private> sources: array<u32, DIVISION>;

fn entryOf(run: u32) -> u32 {
  return select(0, columns[column + min(run, runs)], run < runs);
}

fn measureBucket() {
  var sum = vec2u();
  for (var first = 0u; first < runs; first += SAMPLES) {
    #unroll j DIVISION
    let entry = entryOf(first + slot(j));
    sum += vec2u(entry & 0xffff, entry >> 16);
    #end
  }
  atomicAdd(&extent[0], sum.x);
  atomicAdd(&extent[1], sum.y);
  workgroupBarrier();
}

// Puts SAMPLES runs into `memory`: their positions in the bucket, and after those their entries.
fn placeRuns(first: u32, position: u32) {
  var words: array<u32, DIVISION>;
  #unroll j DIVISION
  words[j] = entryOf(first + slot(j));
  #end
  #unroll j DIVISION
  poke(SAMPLES + slot(j), words[j]);
  #end
  workgroupBarrier();
  var sum = 0u;
  #unroll j DIVISION
  words[j] = sum;
  sum += peek(SAMPLES + local * DIVISION + j) >> 16;
  #end
  sum = position + sumBefore(sum, 2 * SAMPLES);
  #unroll j DIVISION
  poke(local * DIVISION + j, sum + words[j]);
  #end
  workgroupBarrier();
}

// Replaces a run's length with its position, modulo 2^16, and notes it if a tile starts there.
fn writeRun(run: u32, entry: u32, position: u32, firstTile: u32) {
  columns[column + run] = (entry & 0xffff) | (position << 16);
  let tile = divideUp(position, TILE);
  if (tile * TILE < position + (entry >> 16)) {
    let at = TILE_WORDS * (firstTile + tile);
    tiles[at] = run;
    if (tile > 0) {
      tiles[at + 1 - TILE_WORDS] = run + 1;
    }
  }
}

fn findSource(first: u32, wanted: u32) -> u32 {
  var run = 0u;
  var left = SAMPLES;
  const levels = firstLeadingBit(SAMPLES - 1) + 1;
  for (var level = 0u; level < levels; level++) {
    run += select(0, left / 2, peek(run + left / 2) <= wanted);
    left -= left / 2;
  }
  return (first + run) * TILE + (peek(SAMPLES + run) & 0xffff) + wanted - peek(run);
}

// `count` is `runs`, as a value that WGSL knows to be uniform.
fn walkRuns(count: u32, firstTile: u32) {
  var wanted: array<u32, DIVISION>;
  #unroll j DIVISION
  wanted[j] = ALL_BITS;
  if (slot(j) < sampleCount) {
    wanted[j] = samplePosition(slot(j));
  }
  #end
  var start = 0u;
  for (var first = 0u; first < count; first += SAMPLES) {
    placeRuns(first, start);
    let end = peek(SAMPLES - 1) + (peek(2 * SAMPLES - 1) >> 16);
    #unroll j DIVISION
    if (first + slot(j) < runs) {
      writeRun(first + slot(j), peek(SAMPLES + slot(j)), peek(slot(j)), firstTile);
    }
    if (wanted[j] - start < end - start) {
      sources[j] = findSource(first, wanted[j]);
    }
    #end
    start = end;
    workgroupBarrier();
  }
}

// A tile is its first run, the end of its runs, its bucket, and its position there. The last may be empty.
fn writeTiles(bucket: u32, firstTile: u32, tileCount: u32, size: u32) {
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
