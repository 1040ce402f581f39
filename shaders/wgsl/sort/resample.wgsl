// A workgroup for each bucket walks its column of runs. It cuts the bucket into tiles, samples it, and writes the
// tree that divides it into parts.
#include lib/raking
#include sort/parts/job
#include sort/parts/splitters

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
  for (var level = 0u; level < bitLength(SAMPLES - 1); level++) {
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

var<private> four: array<vec2u, 4>;

fn order(a: u32, b: u32) {
  let swaps = below(four[b], four[a]);
  let first = select(four[a], four[b], swaps);
  four[b] = select(four[b], four[a], swaps);
  four[a] = first;
}

// The places ascend. Those past the end count as the largest key, so they need not exist.
fn sortFour(places: vec4u) {
  #unroll i 4
  four[i] = select(vec2u(ALL_BITS), sampleAt(min(places[i], SAMPLES - 1)), places[i] < sampleCount);
  #end
  order(0, 1);
  order(2, 3);
  order(0, 2);
  order(1, 3);
  order(1, 2);
  #unroll i 4
  if (places[i] < sampleCount) {
    setSample(places[i], four[i]);
  }
  #end
}

// A bitonic network in which every comparison ascends, two steps at a time. A step that is left over is paired with
// the one before, which changes nothing the second time.
fn sortSamples(count: u32) {
  laySamples();
  let levels = max(bitLength(count - 1), 2);
  for (var level = 2u; level <= levels; level++) {
    for (var done = 0u; done < level; done += 2) {
      let apart = max((1u << level) >> (done + 2), 1);
      #unroll j FOURS
      if (slot(j) < (1u << (levels - 2))) {
        let low = slot(j) + 3 * (slot(j) & (0 - apart)) + vec2u(0, apart);
        sortFour(vec4u(low, select(low + 2 * apart, low.yx ^ vec2u(4 * apart - 1), done == 0)));
      }
      #end
      workgroupBarrier();
    }
  }
}

// A splitter that repeats the one before takes no equal keys, which leaves those a part of their own.
fn writeSplitters(tree: u32) {
  for (var part = local + 1; part < parameters.parts; part += WORKGROUP_SIZE) {
    let key = sampleAt(part * sampleCount / parameters.parts);
    let closed = part > 1 && all(key == sampleAt((part - 1) * sampleCount / parameters.parts));
    writeSplitter(tree, part, key, u32(closed));
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  local = index;
  let bucket = workgroupIndex(id);
  if (bucket >= parameters.buckets) {
    return;
  }
  let tileCount = divideUp(currentJob().count, TILE);
  runs = tileCount;
  column = bucket * (runs + 1);

  measureBucket();
  let start = atomicLoad(&extent[0]);
  let size = atomicLoad(&extent[1]);
  let firstTile = start / TILE + bucket;
  let tree = (bucket + 1) * TREE_WORDS;
  planSample(size, max(size / max(parameters.capacity / RANGE_SAMPLES, 1), 2 * parameters.parts), bucket);
  walkRuns(tileCount, firstTile);
  writeTiles(bucket, firstTile, (start + size) / TILE - start / TILE + 1, size);
  if (local == 0) {
    columns[column + runs] = size << 16;
    trees[tree + TREE_START] = start;
    trees[tree + TREE_SIZE] = size;
  }

  #unroll j DIVISION
  samples[j] = ordered(vec2u(homeKeys[sources[j]]));
  #end
  let unsorted = fitLine(tree, parameters.parts, max(parameters.capacity * 5 / 8 / sampleStride, 1));
  if (unsorted > 0) {
    sortSamples(unsorted);
    writeSplitters(tree);
  }
}
