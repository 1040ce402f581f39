// A workgroup for each bucket walks its column of runs. It cuts the bucket into tiles, samples it, and writes the
// tree that divides it into parts.
#include "lib/raking.glsl"
#include "sort/parts/job.glsl"
#include "sort/parts/splitters.glsl"

// Where the bucket starts in the sorted array, and its size.
shared uint extent[2];

uint column;
// One for each tile of `divide`.
uint runs;
// Where the invocation's samples are in the home array.
uint sources[DIVISION];

uint entryOf(uint run) {
  return run < runs ? columns[column + run] : 0;
}

void measureBucket() {
  if (local < 2) extent[local] = 0;
  uvec2 sum = uvec2(0);
  for (uint first = 0; first < runs; first += SAMPLES) {
    UNROLL(j, DIVISION) {
      uint entry = entryOf(first + slot(j));
      sum += uvec2(entry & 0xffff, entry >> 16);
    }
  }
  barrier();
  atomicAdd(extent[0], sum.x);
  atomicAdd(extent[1], sum.y);
  barrier();
}

// Puts SAMPLES runs into `memory`: their positions in the bucket, and after those their entries.
void placeRuns(uint first, uint position) {
  UNROLL(j, DIVISION) {
    memory[SAMPLES + slot(j)] = entryOf(first + slot(j));
  }
  barrier();
  uint before[DIVISION];
  uint sum = 0;
  UNROLL(j, DIVISION) {
    before[j] = sum;
    sum += memory[SAMPLES + local * DIVISION + j] >> 16;
  }
  position += sumBefore(sum, 2 * SAMPLES);
  UNROLL(j, DIVISION) {
    memory[local * DIVISION + j] = position + before[j];
  }
  barrier();
}

// Replaces a run's length with its position, modulo 2^16, and notes it if a tile starts there.
void writeRun(uint run, uint entry, uint position, uint firstTile) {
  columns[column + run] = (entry & 0xffff) | (position << 16);
  uint tile = divideUp(position, TILE);
  if (tile * TILE < position + (entry >> 16)) {
    uint at = TILE_WORDS * (firstTile + tile);
    tiles[at] = run;
    if (tile > 0) tiles[at + 1 - TILE_WORDS] = run + 1;
  }
}

uint findSource(uint first, uint wanted) {
  uint run = 0;
  for (uint left = SAMPLES; left > 1; left -= left / 2) {
    run += memory[run + left / 2] <= wanted ? left / 2 : 0;
  }
  return (first + run) * TILE + (memory[SAMPLES + run] & 0xffff) + wanted - memory[run];
}

void walkRuns(uint firstTile) {
  uint wanted[DIVISION];
  UNROLL(j, DIVISION) {
    wanted[j] = slot(j) < sampleCount ? samplePosition(slot(j)) : ALL_BITS;
    sources[j] = 0;
  }
  uint start = 0;
  for (uint first = 0; first < runs; first += SAMPLES) {
    placeRuns(first, start);
    [[dont_unroll]] for (uint i = local; i < min(SAMPLES, runs - first); i += WORKGROUP_SIZE) {
      writeRun(first + i, memory[SAMPLES + i], memory[i], firstTile);
    }
    uint end = memory[SAMPLES - 1] + (memory[2 * SAMPLES - 1] >> 16);
    UNROLL(j, DIVISION) {
      if (wanted[j] - start < end - start) sources[j] = findSource(first, wanted[j]);
    }
    start = end;
    barrier();
  }
}

// A tile is its first run, the end of its runs, its bucket, and its position there. The last may be empty.
void writeTiles(uint firstTile, uint tileCount, uint size) {
  for (uint tile = local; tile < tileCount; tile += WORKGROUP_SIZE) {
    uint at = TILE_WORDS * (firstTile + tile);
    if (tile * TILE >= size) tiles[at] = runs;
    if (tile * TILE + TILE >= size) tiles[at + 1] = runs;
    tiles[at + 2] = workgroupIndex();
    tiles[at + 3] = tile * TILE;
  }
}

uvec2 four[4];

void order(uint a, uint b) {
  bvec2 swaps = bvec2(below(four[b], four[a]));
  uvec2 first = mix(four[a], four[b], swaps);
  four[b] = mix(four[b], four[a], swaps);
  four[a] = first;
}

// The places ascend. Those past the end count as the largest key, so they need not exist.
void sortFour(uvec4 places) {
  UNROLL(i, 4) {
    four[i] = places[i] < sampleCount ? sampleAt(places[i]) : uvec2(ALL_BITS);
  }
  order(0, 1);
  order(2, 3);
  order(0, 2);
  order(1, 3);
  order(1, 2);
  UNROLL(i, 4) {
    if (places[i] < sampleCount) setSample(places[i], four[i]);
  }
}

// A bitonic network in which every comparison ascends, two steps at a time. A step that is left over is paired with
// the one before, which changes nothing the second time.
void sortSamples() {
  laySamples();
  uint levels = max(bitLength(sampleCount - 1), 2);
  for (uint level = 2; level <= levels; level++) {
    for (uint done = 0; done < level; done += 2) {
      uint apart = max((1u << level) >> (done + 2), 1);
      UNROLL(j, FOURS) {
        if (slot(j) < 1u << (levels - 2)) {
          uvec2 low = slot(j) + 3 * (slot(j) & -apart) + uvec2(0, apart);
          sortFour(uvec4(low, done == 0 ? low.yx ^ (4 * apart - 1) : low + 2 * apart));
        }
      }
      barrier();
    }
  }
}

// A splitter that repeats the one before takes no equal keys, which leaves those a part of their own.
void writeSplitters(uint tree) {
  for (uint part = local + 1; part < parameters.parts; part += WORKGROUP_SIZE) {
    uvec2 key = sampleAt(part * sampleCount / parameters.parts);
    bool closed = part > 1 && key == sampleAt((part - 1) * sampleCount / parameters.parts);
    writeSplitter(tree, part, key, uint(closed));
  }
}

void main() {
  local = gl_LocalInvocationIndex;
  uint bucket = workgroupIndex();
  if (bucket >= parameters.buckets) return;
  runs = divideUp(currentJob().count, TILE);
  column = bucket * (runs + 1);
  clearFindings();

  measureBucket();
  uint start = extent[0];
  uint size = extent[1];
  uint firstTile = start / TILE + bucket;
  uint tree = (bucket + 1) * TREE_WORDS;
  planSample(size, max(size / max(parameters.capacity / RANGE_SAMPLES, 1), 2 * parameters.parts), bucket);
  walkRuns(firstTile);
  writeTiles(firstTile, (start + size) / TILE - start / TILE + 1, size);
  if (local == 0) {
    columns[column + runs] = size << 16;
    trees[tree + TREE_START] = start;
    trees[tree + TREE_SIZE] = size;
  }
  if (size == 0) return;

  UNROLL(j, DIVISION) {
    samples[j] = ordered(loadKey(homeKeys, sources[j]));
  }
  if (!fitLine(tree, parameters.parts, max(parameters.capacity * 5 / 8 / sampleStride, 1))) {
    sortSamples();
    writeSplitters(tree);
  }
}
