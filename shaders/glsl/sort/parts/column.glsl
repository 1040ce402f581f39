// Walks a bucket's column of runs, to cut the bucket into tiles and to find its samples.
#include "lib/raking.glsl"
#include "sort/parts/samples.glsl"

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
