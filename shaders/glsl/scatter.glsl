// Moves one tile of keys to their places for this digit: load, rank, reorder in workgroup memory, write in runs.
// A group is a subgroup, or 32 consecutive invocations. It owns a contiguous part of the tile, striped across
// its lanes, and a row of digit counters.
#if SUBGROUPS
#include "vrdx/subgroup/match.glsl"
#endif
#include "lib/digit.glsl"

#define keysIn parameters.bindings[2]
#define keysOut parameters.bindings[3]
#define valuesIn parameters.bindings[4]
#define valuesOut parameters.bindings[5]

const uint COUNTERS = COUNTER_ROWS * RADIX;
// For each digit, what to add to a place in the reordered tile to get the place in the output.
const uint OFFSETS = COUNTERS > TILE ? COUNTERS : TILE;

// First the counters, then one word of each key or value at a time.
shared uint memory[MEMORY_WORDS];

uvec2 keys[DIVISION];
uint digits[DIVISION];
uint places[DIVISION];

struct Part {
  uint local;
  uint lane;
  uint width;
  uint counters;
  // The invocation's first index in the tile, and the number of keys in the tile.
  uint first;
  uint size;
};

bool holdsKey(Part part, uint j) {
  return part.first + j * part.width < part.size;
}

// Slots past the end are zero. They rank after every key and are never stored.
void loadKeys(Part part, uint start) {
  UNROLL(j, DIVISION) {
    keys[j] = uvec2(0);
    if (holdsKey(part, j)) {
      keys[j] = loadKey(keysIn, start + part.first + j * part.width);
    }
  }
}

// The first row is seeded instead.
void clearCounters(uint local) {
  const uint words = (2 - SUBGROUPS) * COUNTERS - RADIX;
  UNROLL(i, (words + WORKGROUP_SIZE - 1) / WORKGROUP_SIZE) {
    if (local + i * WORKGROUP_SIZE < words) {
      memory[RADIX + local + i * WORKGROUP_SIZE] = 0;
    }
  }
}

// With no spine, the tile sums the chunk rows itself.
uint sumChunkRows(uint chunk, uint count, uint digit) {
  uint rows = divideUp(count, parameters.chunkTiles * TILE);
  uint place = 0;
  for (uint row = 0; row < rows; row += 16) {
    uint words[16];
    UNROLL(i, 16) {
      words[i] = mix(0, work[CHUNK_ROWS + min(row + i, rows - 1) * RADIX + digit], row + i < rows);
    }
    UNROLL(i, 16) {
      place += (words[i] >> 16) + mix(0, words[i] & 0xffff, row + i < chunk);
    }
  }
  return place;
}

uint outputOffset(uint tile, uint count, uint digit, uint tileWord) {
  uint chunk = tile / parameters.chunkTiles;
  uint place;
  if (parameters.spineless == 1) {
    place = sumChunkRows(chunk, count, digit);
  } else {
    place = work[CHUNK_ROWS + chunk * RADIX + digit];
  }
  return place + (tileWord & 0xffff) - (tileWord >> 16);
}

// The first group counts up from where each digit starts in the tile.
void readRows(uint tile, uint count, uint local, bool seed, bool offsets) {
  for (uint digit = local; digit < RADIX; digit += WORKGROUP_SIZE) {
    uint tileWord = work[parameters.base + tile * RADIX + digit];
    if (offsets) {
      memory[OFFSETS + digit] = outputOffset(tile, count, digit, tileWord);
    }
    if (seed) {
      memory[digit] = tileWord >> 16;
    }
  }
}

#if SUBGROUPS
uint rankInGroup(Part part, uint counter, uint digit) {
  SgMatch peers = sg_match(digit, 8);
  uint before = 0;
  if (part.lane == peers.last) {
    before = atomicAdd(memory[counter], peers.rank + 1);
  }
  if (X0 == 0) sg_barrier();
  return sg_shuffle_u32(before, peers.last) + peers.rank;
}
#else
// Lanes find their peers in a mask beside the counter. Clearing it commutes with the next key's marks.
uint rankInGroup(Part part, uint counter, uint digit) {
  uint bit = 1u << part.lane;
  atomicAdd(memory[COUNTERS + counter], bit);
  barrier();
  uint peers = memory[COUNTERS + counter];
  uint before = memory[counter];
  barrier();
  uint rank = bitCount(peers & (bit - 1));
  if (peers >> part.lane == 1) {
    atomicAdd(memory[COUNTERS + counter], -peers);
    memory[counter] = before + rank + 1;
  }
  return before + rank;
}
#endif

// Replaces each counter with the sum of the earlier groups' counters.
void scanCounters(uint local) {
  for (uint digit = local; digit < RADIX; digit += WORKGROUP_SIZE) {
    uint sum = 0;
    UNROLL(row, COUNTER_ROWS) {
      uint count = memory[row * RADIX + digit];
      memory[row * RADIX + digit] = sum;
      sum += count;
    }
  }
}

// Sends each word to its key's place, and takes back the reordered tile striped across the workgroup.
void reorder(Part part, inout uint words[DIVISION]) {
  barrier();
  UNROLL(j, DIVISION) {
    if (holdsKey(part, j)) {
      memory[places[j]] = words[j];
    }
  }
  barrier();
  UNROLL(j, DIVISION) {
    words[j] = memory[part.local + j * WORKGROUP_SIZE];
  }
}

void reorderKeys(Part part) {
  uint low[DIVISION];
  uint high[DIVISION];
  UNROLL(j, DIVISION) {
    low[j] = keys[j].x;
    high[j] = keys[j].y;
  }
  reorder(part, low);
  if (WIDE == 1) {
    reorder(part, high);
  }
  UNROLL(j, DIVISION) {
    keys[j] = uvec2(low[j], WIDE == 1 ? high[j] : low[j]);
  }
}

void writeTile(Part part, uint start, uint generate) {
  uint values[DIVISION];
  UNROLL(j, DIVISION) {
    values[j] = start + part.first + j * part.width;
    if (VALUES == 1 && generate == 0 && holdsKey(part, j)) {
      values[j] = loadWord(valuesIn, values[j]);
    }
  }
  uint targets[DIVISION];
  UNROLL(j, DIVISION) {
    targets[j] = memory[OFFSETS + digitOf(keys[j])] + part.local + j * WORKGROUP_SIZE;
    if (part.local + j * WORKGROUP_SIZE < part.size) {
      storeKey(keysOut, targets[j], keys[j]);
    }
  }
  if (VALUES == 1) {
    reorder(part, values);
    UNROLL(j, DIVISION) {
      if (part.local + j * WORKGROUP_SIZE < part.size) {
        storeWord(valuesOut, targets[j], values[j]);
      }
    }
  }
}

void scatterTile(uint tile, Job job, uint local, uint group, uint lane, uint width) {
  uint start = tile * TILE;
  Part part = Part(local, lane, width, group * RADIX, group * width * DIVISION + lane, min(TILE, job.count - start));
  chooseDigit(job);
  loadKeys(part, start);
  clearCounters(local);
  // The barrier ranking's masks lie where the offsets will be.
  readRows(tile, job.count, local, true, SUBGROUPS == 1);
  barrier();

  UNROLL(j, DIVISION) {
    digits[j] = digitOf(keys[j]);
    places[j] = rankInGroup(part, part.counters + digits[j], digits[j]);
  }
  barrier();
  scanCounters(local);
  if (SUBGROUPS == 0) {
    readRows(tile, job.count, local, false, true);
  }
  barrier();
  UNROLL(j, DIVISION) {
    places[j] += memory[part.counters + digits[j]];
  }

  reorderKeys(part);
  writeTile(part, start, job.generate);
}

void main() {
  uint local = gl_LocalInvocationIndex;
  Job job = currentJob();
  uint tile = workgroupIndex();
  if (tile >= divideUp(job.count, TILE)) {
    return;
  }
#if SUBGROUPS
  sg_init();
  scatterTile(tile, job, local, sg_id(), sg_lane(), sg_size());
#else
  scatterTile(tile, job, local, local / BARRIER_GROUP, local % BARRIER_GROUP, BARRIER_GROUP);
#endif
}
