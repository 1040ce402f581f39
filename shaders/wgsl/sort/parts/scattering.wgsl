// Moves one tile of keys to their places for this digit: load, rank, reorder in workgroup memory, write in runs.
// Each group of the ranking owns a contiguous part of the tile, striped across its lanes.
#include lib/rank
#include sort/parts/digit
#include sort/parts/stores

// For each digit, what to add to a place in the reordered tile to get the place in the output.
const OFFSETS = max(COUNTERS, TILE);

var<private> offsets: array<u32, OWN_DIGITS>;
var<private> values: array<u32, DIVISION>;
// While ranking, a key's counter in the high half, and how many keys that had counted with this one in the low.
var<private> places: array<u32, DIVISION>;

struct Part {
  local: u32,
  lane: u32,
  width: u32,
  group: u32,
  // The invocation's first index in the tile.
  first: u32,
}

var<private> tileStart: u32;
var<private> tileSize: u32;
// Generated indices count from here.
var<private> origin: u32;

fn loadValues(part: Part, generate: u32) {
  #if VALUES
  let first = tileStart + part.first;
  let last = tileStart + tileSize - 1;
  #unroll j DIVISION
  values[j] = first - origin + j * part.width;
  #end
  if (generate == 0) {
    #unroll j DIVISION
    values[j] = valuesIn[min(first + j * part.width, last)];
    #end
  }
  #end
}

// Slots past the end get the last digit, which keeps them at the end.
fn padDigits(part: Part) {
  if (tileSize < TILE) {
    #unroll j DIVISION
    digits[j] = select(RADIX - 1, digits[j], part.first + j * part.width < tileSize);
    #end
  }
}

// With no spine, the tile sums the chunk rows itself. Each slice of the workgroup takes some batches of them.
// The last batch reads on into padding, because a test for each load costs more.
fn sumChunkRows(chunk: u32, count: u32, digit: u32, slice: u32) -> u32 {
  let rows = divideUp(count, parameters.chunkTiles * TILE);
  var place = 0u;
  for (var row = slice * ROW_BATCH; row < rows; row += SLICES * ROW_BATCH) {
    // The mask tells the compiler that no index wraps.
    let first = (row * RADIX + digit) & 0xfffff;
    var words: array<u32, ROW_BATCH>;
    #unroll i ROW_BATCH
    words[i] = chunkRows[first + i * RADIX];
    #end
    #unroll i ROW_BATCH
    place += select(0, words[i] >> 16, i32(i) < i32(rows - row)) + select(0, words[i] & 0xffff, i32(i) < i32(chunk - row));
    #end
  }
  return place;
}

// The first group counts up from where each digit starts in the tile.
fn readRows(tile: u32, chunk: u32, count: u32, local: u32) {
  #unroll i OWN_DIGITS
  let item = local + i * WORKGROUP_SIZE;
  if (item < RADIX) {
    let tileWord = tileRows[tile * RADIX + item];
    offsets[i] = (tileWord & 0xffff) - (tileWord >> 16);
    if (SPINELESS == 0) {
      offsets[i] += chunkRows[chunk * RADIX + item];
    }
    atomicStore(&memory[item], tileWord >> 16);
  }
  #if SPINELESS
  if (item < SLICES * RADIX) {
    offsets[i] += sumChunkRows(chunk, count, item % RADIX, item / RADIX);
  }
  #end
  #end
}

// This waits for the end of the ranking, because the barrier ranking's masks lie where the offsets go.
fn addOffsets(local: u32) {
  #unroll i OWN_DIGITS
  let item = local + i * WORKGROUP_SIZE;
  if (item < SLICES * RADIX) {
    atomicAdd(&memory[OFFSETS + item % RADIX], offsets[i]);
  }
  #end
}

// Replaces the low half of each counter with the sum of the earlier groups' counters, less one.
fn scanCounters(local: u32) {
  for (var each = local; each < RADIX; each += WORKGROUP_SIZE) {
    let digit = each % RADIX;
    var counts: array<u32, COUNTER_ROWS + 4>;
    var sum = ALL_BITS;
    // Loads run four rows ahead, since the compiler keeps atomics in order.
    #unroll row 4
    counts[row] = atomicLoad(&memory[min(row, COUNTER_ROWS - 1) * RADIX + digit]);
    #end
    #unroll row COUNTER_ROWS
    if (row + 4 < COUNTER_ROWS) {
      counts[row + 4] = atomicLoad(&memory[min(row + 4, COUNTER_ROWS - 1) * RADIX + digit]);
    }
    atomicStore(&memory[row * RADIX + digit], sum);
    sum += counts[row];
    #end
  }
}

// Sends each word to its key's place.
fn send(words: array<u32, DIVISION>) {
  workgroupBarrier();
  #unroll j DIVISION
  atomicStore(&memory[places[j]], words[j]);
  #end
  workgroupBarrier();
}

// Takes the reordered tile, as the stores want it.
fn receive(part: Part) -> array<u32, SLOTS> {
  var words: array<u32, SLOTS>;
  #unroll j SLOTS
  words[j] = atomicLoad(&memory[min(placeOf(part.local, j), MEMORY_WORDS - 1)]);
  #end
  return words;
}

fn sendKeys(word: u32) {
  var words: array<u32, DIVISION>;
  #unroll j DIVISION
  words[j] = keys[j][word];
  #end
  send(words);
}

fn reorderKeys(part: Part) {
  sendKeys(0);
  let low = receive(part);
  #if WIDE
  sendKeys(1);
  let high = receive(part);
  #else
  let high = low;
  #end
  #unroll j SLOTS
  keys[j] = vec2u(low[j], high[j]);
  #end
}

// The host knows its own last pass. Of those that the GPU scheduled, it is the one before an empty job.
fn isLastPass() -> bool {
  let scheduled = parameters.job - PASS_JOBS < (MAX_PASSES - 1) * JOB_WORDS;
  return parameters.last == 1 || (scheduled && stateWord(parameters.job + JOB_WORDS + JOB_COUNT) == 0);
}

#if NARROW
alias Unit = atomic<u32>;

// A narrow key travels in the top half of a word, above its digit. Of two neighbouring places, one starts a word of
// the output. So the key at each odd place makes a word with the one before or after it, if that is of its run.
fn storeWholeWords(local: u32) {
  #unroll j DIVISION
  if (2 * j < DIVISION) {
    let place = min(2 * (min(local, WORKGROUP_SIZE - 1) + j * WORKGROUP_SIZE), TILE) + 1;
    let key = atomicLoad(&memory[place]);
    let to = atomicLoad(&memory[OFFSETS + key % RADIX]) + place;
    let other = atomicLoad(&memory[place - 1 + 2 * (~to % 2)]);
    let pair = select(vec2u(key, other), vec2u(other, key), to % 2 == 1);
    if ((place + 1 - to % 2 < tileSize) & ((other ^ key) % RADIX == 0)) {
      atomicStore(&keysOut[to / 2], (pair.x >> 16) | (pair.y & 0xffff0000));
    }
  }
  #end
}

// Another workgroup may be storing the other half.
fn storeHalf(place: u32, to: u32) {
  let shift = to % 2 * 16;
  atomicAnd(&keysOut[to / 2], 0xffff0000u >> shift);
  atomicOr(&keysOut[to / 2], (atomicLoad(&memory[place]) >> 16) << shift);
}

// Stores the first and last key of each run, where they share their word with another run.
fn storeRunEnds(tile: u32, local: u32) {
  for (var digit = local; digit < RADIX; digit += WORKGROUP_SIZE) {
    let start = tileRows[tile * RADIX + digit] >> 16;
    let end = select(tileRows[tile * RADIX + (digit + 1) % RADIX] >> 16, tileSize, digit == RADIX - 1);
    let offset = atomicLoad(&memory[OFFSETS + digit]);
    if (start < end && (offset + start) % 2 == 1) {
      storeHalf(start, offset + start);
    }
    if (start < end && (offset + end) % 2 == 1) {
      storeHalf(end - 1, offset + end - 1);
    }
  }
}
#else
alias Unit = StoredKey;
#end

fn writeTile(part: Part, tile: u32, job: Job) {
  loadValues(part, job.generate);
  takeDigits(job.shift);
  var targets: array<u32, SLOTS>;
  #unroll j SLOTS
  let digit = select(keys[j].x, digits[j], NARROW == 0) % RADIX;
  targets[j] = atomicLoad(&memory[OFFSETS + digit]) + placeOf(part.local, j);
  #end
  if (KEEP == 0 || !isLastPass()) {
    #if NARROW
    storeRunEnds(tile, part.local);
    storeWholeWords(part.local);
    #else
    #unroll j SLOTS
    if (writes(part.local, j, tileSize, targets[j])) {
      keysOut[targets[j]] = stored(keys[j]);
    }
    #end
    #end
  }
  #if VALUES
  send(values);
  let moved = receive(part);
  #unroll j SLOTS
  if (writes(part.local, j, tileSize, targets[j])) {
    valuesOut[targets[j]] = moved[j];
  }
  #end
  #end
}

fn partOf(local: u32, group: u32, lane: u32, width: u32) -> Part {
  return Part(local, lane, width, group, group * width * DIVISION + lane);
}

// The tile starts at the key `first`, and ends at the job's count or before.
fn scatterTile(tile: u32, chunk: u32, first: u32, job: Job, sg: SgBuiltins) {
  let local = sg.local_index;
  #if SUBGROUPS
  sg_init(sg);
  let part = partOf(local, sg_id(), sg_lane(), sg_size());
  #else
  let part = partOf(local, local / BARRIER_GROUP, local % BARRIER_GROUP, BARRIER_GROUP);
  #end
  tileStart = first;
  tileSize = min(TILE, job.count - tileStart);
  loadKeys(tileStart + part.first, part.width, i32(tileSize - part.first), tileSize == TILE);
  readRows(tile, chunk, job.count, local);
  takeDigits(job.shift);
  padDigits(part);
  #if NARROW
  #unroll j DIVISION
  keys[j].x = (keys[j].x & ~(RADIX - 1)) | digits[j];
  #end
  #end
  workgroupBarrier();

  #unroll j DIVISION
  places[j] = rankInGroup(part.group, part.lane, digits[j]);
  #end
  workgroupBarrier();
  scanCounters(local);
  addOffsets(local);
  workgroupBarrier();
  #unroll j DIVISION
  places[j] = (places[j] + atomicLoad(&memory[places[j] >> 16])) & 0xffff;
  #end

  reorderKeys(part);
  writeTile(part, tile, job);
}
