// Moves one tile of keys to their places for this digit: load, rank, reorder in workgroup memory, write in runs.
// A group is a subgroup, or 32 consecutive invocations. It owns a contiguous part of the tile, striped across
// its lanes, and a row of digit counters.
#include digit

@group(0) @binding(3) var<storage, read_write> keysIn: array<StoredKey>;
@group(0) @binding(4) var<storage, read_write> keysOut: array<StoredKey>;
#if VALUES
@group(0) @binding(5) var<storage, read_write> valuesIn: array<u32>;
@group(0) @binding(6) var<storage, read_write> valuesOut: array<u32>;
#end

const COUNTERS = COUNTER_ROWS * RADIX;
// For each digit, what to add to a place in the reordered tile to get the place in the output.
const OFFSETS = max(COUNTERS, TILE);

// First the counters, then one word of each key or value at a time.
var<workgroup> memory: array<atomic<u32>, MEMORY_WORDS>;

var<private> keys: array<vec2u, DIVISION>;
var<private> digits: array<u32, DIVISION>;
var<private> places: array<u32, DIVISION>;

struct Part {
  local: u32,
  lane: u32,
  width: u32,
  counters: u32,
  // The invocation's first index in the tile, and the number of keys in the tile.
  first: u32,
  size: u32,
}

fn holdsKey(part: Part, j: u32) -> bool {
  return part.first + j * part.width < part.size;
}

// Slots past the end stay zero. They rank after every key and are never stored.
fn loadKeys(part: Part, start: u32) {
  #unroll j DIVISION
  if (holdsKey(part, j)) {
    keys[j] = vec2u(keysIn[start + part.first + j * part.width]);
  }
  #end
}

// With no spine, the tile sums the chunk rows itself.
fn sumChunkRows(chunk: u32, count: u32, digit: u32) -> u32 {
  let rows = divideUp(count, parameters.chunkTiles * TILE);
  var place = 0u;
  for (var row = 0u; row < rows; row += 16) {
    var words: array<u32, 16>;
    #unroll i 16
    words[i] = select(0, work[CHUNK_ROWS + min(row + i, rows - 1) * RADIX + digit], row + i < rows);
    #end
    #unroll i 16
    place += (words[i] >> 16) + select(0, words[i] & 0xffff, row + i < chunk);
    #end
  }
  return place;
}

fn outputOffset(tile: u32, count: u32, digit: u32, tileWord: u32) -> u32 {
  let chunk = tile / parameters.chunkTiles;
  var place: u32;
  if (parameters.spineless == 1) {
    place = sumChunkRows(chunk, count, digit);
  } else {
    place = work[CHUNK_ROWS + chunk * RADIX + digit];
  }
  return place + (tileWord & 0xffff) - (tileWord >> 16);
}

// The first group counts up from where each digit starts in the tile.
fn readRows(tile: u32, count: u32, local: u32, seed: bool, offsets: bool) {
  for (var digit = local; digit < RADIX; digit += WORKGROUP_SIZE) {
    let tileWord = work[parameters.base + tile * RADIX + digit];
    if (offsets) {
      atomicStore(&memory[OFFSETS + digit], outputOffset(tile, count, digit, tileWord));
    }
    if (seed) {
      atomicStore(&memory[digit], tileWord >> 16);
    }
  }
}

#if SUBGROUPS
fn rankInGroup(part: Part, counter: u32, digit: u32) -> u32 {
  let peers = sg_match(digit, 8u);
  var before = 0u;
  if (part.lane == peers.last) {
    before = atomicAdd(&memory[counter], peers.rank + 1);
  }
  return sg_shuffle_u32(before, peers.last) + peers.rank;
}
#else
// Lanes find their peers in a mask beside the counter. Clearing it commutes with the next key's marks.
fn rankInGroup(part: Part, counter: u32, digit: u32) -> u32 {
  let bit = 1u << part.lane;
  atomicAdd(&memory[COUNTERS + counter], bit);
  workgroupBarrier();
  let peers = atomicLoad(&memory[COUNTERS + counter]);
  let before = atomicLoad(&memory[counter]);
  workgroupBarrier();
  let rank = countOneBits(peers & (bit - 1));
  if (peers >> part.lane == 1) {
    atomicSub(&memory[COUNTERS + counter], peers);
    atomicAdd(&memory[counter], rank + 1);
  }
  return before + rank;
}
#end

// Replaces each counter with the sum of the earlier groups' counters.
fn scanCounters(local: u32) {
  for (var digit = local; digit < RADIX; digit += WORKGROUP_SIZE) {
    var counts: array<u32, COUNTER_ROWS + 4>;
    var sum = 0u;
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

// Sends each word to its key's place, and returns the reordered tile striped across the workgroup.
fn reorder(part: Part, words: array<u32, DIVISION>) -> array<u32, DIVISION> {
  workgroupBarrier();
  #unroll j DIVISION
  if (holdsKey(part, j)) {
    atomicStore(&memory[places[j]], words[j]);
  }
  #end
  workgroupBarrier();
  var reordered: array<u32, DIVISION>;
  #unroll j DIVISION
  reordered[j] = atomicLoad(&memory[part.local + j * WORKGROUP_SIZE]);
  #end
  return reordered;
}

fn reorderKeys(part: Part) {
  var low: array<u32, DIVISION>;
  var high: array<u32, DIVISION>;
  #unroll j DIVISION
  low[j] = keys[j].x;
  high[j] = keys[j].y;
  #end
  low = reorder(part, low);
  #if WIDE
  high = reorder(part, high);
  #else
  high = low;
  #end
  #unroll j DIVISION
  keys[j] = vec2u(low[j], high[j]);
  #end
}

fn writeTile(part: Part, start: u32, generate: u32) {
  #if VALUES
  var values: array<u32, DIVISION>;
  #unroll j DIVISION
  values[j] = start + part.first + j * part.width;
  if (generate == 0 && holdsKey(part, j)) {
    values[j] = valuesIn[values[j]];
  }
  #end
  #end
  var targets: array<u32, DIVISION>;
  #unroll j DIVISION
  targets[j] = atomicLoad(&memory[OFFSETS + digitOf(keys[j])]) + part.local + j * WORKGROUP_SIZE;
  if (part.local + j * WORKGROUP_SIZE < part.size) {
    keysOut[targets[j]] = stored(keys[j]);
  }
  #end
  #if VALUES
  values = reorder(part, values);
  #unroll j DIVISION
  if (part.local + j * WORKGROUP_SIZE < part.size) {
    valuesOut[targets[j]] = values[j];
  }
  #end
  #end
}

fn scatterTile(tile: u32, job: Job, local: u32, group: u32, lane: u32, width: u32) {
  let start = tile * TILE;
  let part = Part(local, lane, width, group * RADIX, group * width * DIVISION + lane, min(TILE, job.count - start));
  chooseDigit(job);
  loadKeys(part, start);
  // The barrier ranking's masks lie where the offsets will be.
  readRows(tile, job.count, local, true, SUBGROUPS == 1);
  workgroupBarrier();

  #unroll j DIVISION
  digits[j] = digitOf(keys[j]);
  places[j] = rankInGroup(part, part.counters + digits[j], digits[j]);
  #end
  workgroupBarrier();
  scanCounters(local);
  if (SUBGROUPS == 0) {
    readRows(tile, job.count, local, false, true);
  }
  workgroupBarrier();
  #unroll j DIVISION
  places[j] += atomicLoad(&memory[part.counters + digits[j]]);
  #end

  reorderKeys(part);
  writeTile(part, start, job.generate);
}

@compute @workgroup_size(WORKGROUP_SIZE)
#if SUBGROUPS
fn main(@builtin(workgroup_id) id: vec3u, sg: SgBuiltins) {
#else
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
#end
  let job = currentJob();
  let tile = workgroupIndex(id);
  if (tile >= divideUp(job.count, TILE)) {
    return;
  }
  #if SUBGROUPS
  sg_init(sg);
  scatterTile(tile, job, sg.local_index, sg_id(), sg_lane(), sg_size());
  #else
  scatterTile(tile, job, local, local / BARRIER_GROUP, local % BARRIER_GROUP, BARRIER_GROUP);
  #end
}
