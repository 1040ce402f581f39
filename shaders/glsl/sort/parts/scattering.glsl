// Moves one tile of keys to their places for this digit: load, rank, reorder in workgroup memory, write in runs.
// Each group of the ranking owns a contiguous part of the tile, striped across its lanes.
#include "lib/rank.glsl"
#include "sort/parts/digit.glsl"
#include "sort/parts/stores.glsl"

// For each digit, what to add to a place in the reordered tile to get the place in the output.
const uint OFFSETS = COUNTERS > TILE ? COUNTERS : TILE;

uint offsets[OWN_DIGITS];
uint values[DIVISION];
// While ranking, a key's counter in the high half, and how many keys that had counted with this one in the low.
uint places[DIVISION];

struct Part {
  uint local;
  uint lane;
  uint width;
  uint counters;
  // The invocation's first index in the tile.
  uint first;
};

uint tileStart;
uint tileSize;
// Generated indices count from here.
uint origin = 0;

// A driver that ranks wrongly must fail the self-check, and not crash in it.
uint within(uint index, uint end) {
  return ON_TRIAL == 1 ? min(index, end - 1) : index;
}

void loadValues(Part part, uint generate) {
  if (VALUES == 0) return;
  uint first = tileStart + part.first;
  Slice source = sliceFrom(valuesIn, first, 4);
  int left = generate == 0 ? int(tileSize - part.first) : 0;
  UNROLL(j, DIVISION) {
    values[j] = first - origin + j * part.width;
    if (int(j * part.width) < left) {
      values[j] = loadWord(source, j * part.width);
    }
  }
}

// Slots past the end get the last digit, which keeps them at the end.
void padDigits(Part part) {
  if (tileSize == TILE) return;
  UNROLL(j, DIVISION) {
    digits[j] = part.first + j * part.width < tileSize ? digits[j] : RADIX - 1;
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

// With no spine, the tile sums the chunk rows itself. Each slice of the workgroup takes some batches of them.
// The last batch reads on into padding, because a test for each load costs more.
uint sumChunkRows(uint chunk, uint count, uint digit, uint slice) {
  uint rows = divideUp(count, parameters.chunkTiles * TILE);
  uint place = 0;
  for (uint row = slice * ROW_BATCH; row < rows; row += SLICES * ROW_BATCH) {
    Slice source = sliceFrom(chunkRowsAddress, row * RADIX + digit, 4);
    uint words[ROW_BATCH];
    UNROLL(i, ROW_BATCH) {
      words[i] = loadWord(source, i * RADIX);
    }
    UNROLL(i, ROW_BATCH) {
      if (int(i) < int(rows - row)) place += words[i] >> 16;
      if (int(i) < int(chunk - row)) place += words[i] & 0xffff;
    }
  }
  return place;
}

// The first group counts up from where each digit starts in the tile.
void readRows(uint tile, uint chunk, uint count, uint local) {
  UNROLL(i, OWN_DIGITS) {
    uint item = local + i * WORKGROUP_SIZE;
    offsets[i] = 0;
    if (item < RADIX) {
      uint tileWord = tileRows[tile * RADIX + item];
      offsets[i] = (tileWord & 0xffff) - (tileWord >> 16);
      if (SPINELESS == 0) {
        offsets[i] += chunkRows[chunk * RADIX + item];
      }
      memory[item] = tileWord >> 16;
      // Masks were cleared with the counters.
      if (SUBGROUPS == 1 || OFFSETS + item >= 2 * COUNTERS) {
        memory[OFFSETS + item] = 0;
      }
    }
    if (SPINELESS == 1 && item < SLICES * RADIX) {
      offsets[i] += sumChunkRows(chunk, count, item % RADIX, item / RADIX);
    }
  }
}

void rankKey(Part part, uint j) {
  places[j] = rankInGroup(part.lane, part.counters + digits[j], digits[j]);
}

// As a loop, NVIDIA's compiler leaves this rolled whatever it is told, and the scatter takes 40% longer.
// The tests stand at the calls, so that it drops the idle ones before it inlines them.
#define RANK(j) if (j < DIVISION) rankKey(part, j)
#define RANK_FOUR(j) RANK(j); RANK(j + 1); RANK(j + 2); RANK(j + 3)

void rankKeys(Part part) {
  RANK_FOUR(0); RANK_FOUR(4); RANK_FOUR(8); RANK_FOUR(12);
  RANK_FOUR(16); RANK_FOUR(20); RANK_FOUR(24); RANK_FOUR(28);
}

// This waits for the end of the ranking, because the barrier ranking's masks lie where the offsets go.
void addOffsets(uint local) {
  UNROLL(i, OWN_DIGITS) {
    uint item = local + i * WORKGROUP_SIZE;
    if (item < SLICES * RADIX) {
      atomicAdd(memory[OFFSETS + item % RADIX], offsets[i]);
    }
  }
}

// Replaces the low half of each counter with the sum of the earlier groups' counters, less one.
void scanCounters(uint local) {
  UNROLL(i, OWN_DIGITS) {
    uint digit = local + i * WORKGROUP_SIZE;
    if (digit < RADIX) {
      uint sum = ALL_BITS;
      UNROLL(row, COUNTER_ROWS) {
        uint count = memory[row * RADIX + digit];
        memory[row * RADIX + digit] = sum;
        sum += count;
      }
    }
  }
}

// Sends each word to its key's place.
void send(uint words[DIVISION]) {
  barrier();
  UNROLL(j, DIVISION) {
    memory[places[j]] = words[j];
  }
  barrier();
}

// Takes the reordered tile, as the stores want it.
void receive(Part part, out uint words[SLOTS]) {
  UNROLL(j, SLOTS) {
    uint place = placeOf(part.local, j);
    words[j] = memory[OVERLAP && j == SLOTS - 1 ? min(place, TILE - 1) : place];
  }
}

void sendKeys(uint word) {
  uint words[DIVISION];
  UNROLL(j, DIVISION) {
    words[j] = keys[j][word];
  }
  send(words);
}

void reorderKeys(Part part) {
  uint low[SLOTS];
  uint high[SLOTS];
  sendKeys(0);
  if (WIDE == 1) {
    receive(part, low);
    sendKeys(1);
  }
  receive(part, high);
  UNROLL(j, SLOTS) {
    keys[j] = uvec2(WIDE == 1 ? low[j] : high[j], high[j]);
  }
}

// The host knows its own last pass. Of those that the GPU scheduled, it is the one before an empty job.
bool isLastPass() {
  bool scheduled = parameters.job - PASS_JOBS < (MAX_PASSES - 1) * JOB_WORDS;
  return parameters.last == 1 || (scheduled && state[parameters.job + JOB_WORDS + JOB_COUNT] == 0);
}

// A narrow key travels in the top half of a word, above its digit. Of two neighbouring places, one starts a word of
// the output. So the key at each odd place makes a word with the one before or after it, if that is of its run.
void storeWholeWords(uint local) {
  UNROLL(j, (DIVISION + 1) / 2) {
    uint place = min(2 * (local + j * WORKGROUP_SIZE), TILE) + 1;
    uint key = memory[place];
    uint to = memory[OFFSETS + key % RADIX] + place;
    bool second = to % 2 == 1;
    uint other = memory[second ? place - 1 : place + 1];
    if (place + 1 - to % 2 < tileSize && (other ^ key) % RADIX == 0) {
      storeWord(keysOut, to / 2, (second ? other : key) >> 16 | ((second ? key : other) & 0xffff0000u));
    }
  }
}

// Another workgroup may be storing the other half. Only the C library uses descriptors, and it has no narrow keys.
void storeHalf(uint place, uint to) {
#ifdef HAS_ADDRESSES
  uint shift = to % 2 * 16;
  uvec2 address = keysOut;
  uint index = to / 2;
  reach(address, index, 4);
  atomicAnd(Words(address).at[index], 0xffff0000u >> shift);
  atomicOr(Words(address).at[index], memory[place] >> 16 << shift);
#endif
}

// Stores the first and last key of each run, where they share their word with another run.
void storeRunEnds(uint tile, uint local) {
  for (uint digit = local; digit < RADIX; digit += WORKGROUP_SIZE) {
    uint start = tileRows[tile * RADIX + digit] >> 16;
    uint end = digit == RADIX - 1 ? tileSize : tileRows[tile * RADIX + digit + 1] >> 16;
    uint offset = memory[OFFSETS + digit];
    if (start < end && (offset + start) % 2 == 1) storeHalf(start, offset + start);
    if (start < end && (offset + end) % 2 == 1) storeHalf(end - 1, offset + end - 1);
  }
}

void writeTile(Part part, uint tile, Job job) {
  bool writesKeys = KEEP == 0 || !isLastPass();
  loadValues(part, job.generate);
  if (NARROW == 0) {
    takeDigits(job.shift);
  } else if (writesKeys) {
    storeRunEnds(tile, part.local);
    storeWholeWords(part.local);
  }
  uint targets[SLOTS];
  UNROLL(j, SLOTS) {
    uint digit = NARROW == 0 ? digits[j] : keys[j].x % RADIX;
    targets[j] = within(memory[OFFSETS + digit] + placeOf(part.local, j), job.count);
  }
  if (NARROW == 0 && writesKeys) {
    UNROLL(j, SLOTS) {
      if (writes(part.local, j, tileSize, targets[j])) {
        storeKey(keysOut, targets[j], keys[j]);
      }
    }
  }
  if (VALUES == 1) {
    uint moved[SLOTS];
    send(values);
    receive(part, moved);
    UNROLL(j, SLOTS) {
      if (writes(part.local, j, tileSize, targets[j])) {
        storeWord(valuesOut, targets[j], moved[j]);
      }
    }
  }
}

Part partOf(uint local, uint group, uint lane, uint width) {
  return Part(local, lane, width, within(group, COUNTER_ROWS) * RADIX, group * width * DIVISION + lane);
}

// The tile starts at the key `first`, and ends at the job's count or before.
void scatterTile(uint tile, uint chunk, uint first, Job job) {
  uint local = gl_LocalInvocationIndex;
#if SUBGROUPS
  sg_init();
  Part part = partOf(local, sg_id(), sg_lane(), sg_size());
#else
  Part part = partOf(local, local / BARRIER_GROUP, local % BARRIER_GROUP, BARRIER_GROUP);
#endif
  tileStart = first;
  tileSize = min(TILE, job.count - tileStart);
  // A branch for full tiles pays only in long sorts.
  loadKeys(keysIn, tileStart + part.first, part.width, int(tileSize - part.first), SPINELESS == 0 && tileSize == TILE);
  clearCounters(local);
  readRows(tile, chunk, job.count, local);
  takeDigits(job.shift);
  padDigits(part);
  if (NARROW != 0) {
    UNROLL(j, DIVISION) {
      keys[j].x = (keys[j].x & ~(RADIX - 1)) | digits[j];
    }
  }
  barrier();

  rankKeys(part);
  barrier();
  scanCounters(local);
  addOffsets(local);
  barrier();
  UNROLL(j, DIVISION) {
    places[j] = within((places[j] + memory[within(places[j] >> 16, COUNTERS)]) & 0xffff, TILE);
  }

  reorderKeys(part);
  writeTile(part, tile, job);
}
