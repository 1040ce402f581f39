// Sorts a range of keys completely in workgroup memory: a few whole buckets after the prefix passes, or all of
// a small input. It makes a word for each key, bins the words, sorts them, and moves keys and values once.
#include lib/key
#include sort/parts/job
#include sort/parts/words

const LEADING_BITS = 32 - INDEX_BITS;
// The bins and the scan's partial sums live in `words` until the words are placed.
const BINS = WORKGROUP_SIZE * OWN_BINS;
// Slots past the end go to the last bins, so that they need no branch.
const PADDING_BINS = WORKGROUP_SIZE / 8;
const KEY_BINS = BINS - PADDING_BINS;

// Complemented minimum and maximum, first of the high words and then of what the window shows.
var<workgroup> extremes: array<atomic<u32>, 4>;
// Twice as long as needed, so that each segment can add to all that follow it with no test.
var<workgroup> segmentStarts: array<atomic<u32>, 2 * SEGMENTS>;
// The range's start, the end of its first bucket, and its end.
var<workgroup> bounds: vec3u;

var<private> local: u32;
var<private> rangeStart: u32;
var<private> rangeSize: u32;
var<private> own: array<u32, DIVISION>;
var<private> values: array<u32, DIVISION>;

// The index of the invocation's `j`-th key. Slots past the end repeat its last, if it has one.
fn slot(j: u32) -> u32 {
  return local + min(j * WORKGROUP_SIZE, (rangeSize - 1 - local) / WORKGROUP_SIZE * WORKGROUP_SIZE);
}

// Added to `local`, it stops the compiler from keeping every index in a register.
fn hiddenZero(source: u32) -> u32 {
  return source & parameters.zero;
}

fn holdsKey(j: u32) -> bool {
  return i32(j * WORKGROUP_SIZE) < i32(rangeSize - local);
}

fn keyAt(i: u32) -> vec2u {
  #if FROM_SPARE
  return vec2u(spareKeys[rangeStart + i]);
  #else
  return vec2u(homeKeys[rangeStart + i]);
  #end
}

fn orderedKeyAt(i: u32) -> vec2u {
  return ordered(keyAt(i));
}

// The smallest and the largest of all invocations' `own` words.
fn ownRange(at: u32) -> vec2u {
  var range = vec2u(ALL_BITS, 0);
  #unroll j DIVISION
  range = vec2u(min(range.x, own[j]), max(range.y, own[j]));
  #end
  atomicMax(&extremes[at], ~range.x);
  atomicMax(&extremes[at + 1], range.y);
  workgroupBarrier();
  return vec2u(~atomicLoad(&extremes[at]), atomicLoad(&extremes[at + 1]));
}

// Sets `own` to the keys' leading bits within the range. Returns the largest, how many bits were dropped,
// and what was subtracted.
fn takeLeadingBits() -> vec3u {
  var loaded: array<vec2u, DIVISION>;
  #unroll j DIVISION
  // Slots past the end repeat the last key.
  loaded[j] = orderedKeyAt(min(local + j * WORKGROUP_SIZE, rangeSize - 1));
  own[j] = loaded[j].y;
  #end
  var window = Window();
  #if WIDE
  let highWords = ownRange(0);
  window = windowOver(highWords.x, highWords.y);
  #end
  #unroll j DIVISION
  own[j] = seenThrough(window, loaded[j]);
  #end
  let range = ownRange(2);
  let shift = max(bitLength(range.y - range.x), LEADING_BITS) - LEADING_BITS;
  #unroll j DIVISION
  own[j] = (own[j] - range.x) >> shift;
  #end
  return vec3u((range.y - range.x) >> shift, window.shift + shift, range.x);
}

fn scanSegment() {
  let segment = local % SEGMENTS;
  let first = BINS + segment * (SEGMENT + 1);
  var counts: array<u32, SEGMENT>;
  #unroll i SEGMENT
  counts[i] = atomicLoad(&words[first + i]);
  #end
  var sum = 0u;
  #unroll i SEGMENT
  atomicStore(&words[first + i], sum);
  sum += counts[i];
  #end
  #unroll i SEGMENTS
  atomicAdd(&segmentStarts[segment + i + 1], sum);
  #end
}

// Replaces each bin's count with its start.
fn scanBins() {
  let first = local % WORKGROUP_SIZE * OWN_BINS;
  var counts: array<u32, OWN_BINS>;
  var sum = 0u;
  #unroll j OWN_BINS
  counts[j] = atomicLoad(&words[first + j]);
  sum += counts[j];
  #end
  let partial = BINS + local + local / SEGMENT;
  atomicStore(&words[partial], sum);
  workgroupBarrier();
  if (local < SEGMENTS) {
    scanSegment();
  }
  workgroupBarrier();
  sum = wordAt(partial) + atomicLoad(&segmentStarts[local / SEGMENT]);
  #unroll j OWN_BINS
  atomicStore(&words[first + j], sum);
  sum += counts[j];
  #end
}

// A counting sort into bins. The order inside a bin is arbitrary; the index in each word restores it.
fn binWords(largest: u32) {
  let scale = (KEY_BINS << LEADING_BITS) / (largest + 1);
  // NVIDIA's compiler guards the addition of a constant with a slow test for equal addresses.
  let one = min(local + 1, 1);
  var bins: array<u32, DIVISION>;
  var places: array<u32, DIVISION>;
  #unroll j DIVISION
  bins[j] = select(KEY_BINS + local % PADDING_BINS, (own[j] * scale) >> LEADING_BITS, holdsKey(j));
  own[j] = select(ALL_BITS, (own[j] << INDEX_BITS) + local + j * WORKGROUP_SIZE, holdsKey(j));
  places[j] = atomicAdd(&words[bins[j]], one);
  #end
  workgroupBarrier();
  scanBins();
  workgroupBarrier();
  #unroll j DIVISION
  places[j] += wordAt(bins[j]);
  #end
  workgroupBarrier();
  #unroll j DIVISION
  atomicStore(&words[places[j]], own[j]);
  #end
  workgroupBarrier();
}

// Lays out one word of each key or value in its old order.
fn lay(plane: array<u32, DIVISION>) {
  workgroupBarrier();
  #unroll j DIVISION
  atomicStore(&words[local % WORKGROUP_SIZE + j * WORKGROUP_SIZE], plane[j]);
  #end
  workgroupBarrier();
}

// Takes what was laid out, by the sorted indices in `own`.
fn gather() -> array<u32, DIVISION> {
  var plane: array<u32, DIVISION>;
  #unroll j DIVISION
  plane[j] = wordAt(own[j]);
  #end
  return plane;
}

fn loadValues(generate: u32) {
  #if VALUES
  if (generate == 0 && holdsKey(0)) {
    #unroll j DIVISION
    #if FROM_SPARE
    values[j] = spareValues[rangeStart + slot(j)];
    #else
    values[j] = homeValues[rangeStart + slot(j)];
    #end
    #end
  }
  #end
}

// An invocation reads here only the places that it writes, so the range can be sorted in place.
fn moveKeys(generate: u32) {
  var low: array<u32, DIVISION>;
  var high: array<u32, DIVISION>;
  if (holdsKey(0)) {
    #unroll j DIVISION
    let key = keyAt(slot(j));
    low[j] = key.x;
    high[j] = key.y;
    #end
  }
  #unroll j DIVISION
  own[j] = min(atomicLoad(&words[local % WORKGROUP_SIZE + j * WORKGROUP_SIZE]) & INDEX_MASK, CAPACITY - 1);
  #end
  lay(low);
  #if WIDE
  low = gather();
  lay(high);
  loadValues(generate);
  #end
  high = gather();
  #unroll j DIVISION
  if (holdsKey(j)) {
    homeKeys[rangeStart + local + j * WORKGROUP_SIZE] = stored(vec2u(select(high[j], low[j], WIDE == 1), high[j]));
  }
  #end
}

// Where the words hold all bits of the keys, those need not be read again.
fn rebuildKeys(lowest: u32) {
  #unroll j DIVISION
  let word = atomicLoad(&words[local % WORKGROUP_SIZE + j * WORKGROUP_SIZE]);
  own[j] = min(word & INDEX_MASK, CAPACITY - 1);
  if (holdsKey(j)) {
    homeKeys[rangeStart + local + j * WORKGROUP_SIZE] = StoredKey(((word >> INDEX_BITS) + lowest) ^ parameters.flipLow);
  }
  #end
}

#if VALUES
fn moveValues(generate: u32) {
  if (generate == 0) {
    lay(values);
    values = gather();
  } else {
    values = own;
  }
  #unroll j DIVISION
  if (holdsKey(j)) {
    homeValues[rangeStart + local + j * WORKGROUP_SIZE] = values[j];
  }
  #end
}
#end

fn sortRange(start: u32, end: u32, generate: u32) {
  rangeStart = start;
  rangeSize = end - start;
  let leading = takeLeadingBits();
  binWords(leading.x);
  // Values load during the sort, unless wide keys need the registers.
  if (WIDE == 0) {
    loadValues(generate);
  }
  let exact = sortWords(local, rangeSize, leading.y == 0);
  local += hiddenZero(end);
  // Invocations have read each other's keys, which are overwritten next.
  storageBarrier();
  if (WIDE == 0 && FLOAT == 0 && exact && parameters.maskLow == ALL_BITS) {
    rebuildKeys(leading.z);
  } else {
    moveKeys(generate);
  }
  #if VALUES
  moveValues(generate);
  #end
}

fn clearForNextRange() {
  workgroupBarrier();
  #unroll j OWN_BINS
  atomicStore(&words[local + j * WORKGROUP_SIZE], 0);
  #end
  if (local < SEGMENTS) {
    atomicStore(&segmentStarts[local], 0);
  }
  if (local < 4) {
    atomicStore(&extremes[local], 0);
  }
  workgroupBarrier();
}

fn loadBounds(range: u32, count: u32) -> vec3u {
  if (parameters.prefixPasses == 0) {
    return vec3u(0, count, count);
  }
  if (local == 0) {
    let at = 2 * range;
    let last = count - range * parameters.rangeStride <= parameters.rangeStride;
    bounds = vec3u(cuts[at], cuts[at + 1], select(cuts[at + 2], count, last));
  }
  return workgroupUniformLoad(&bounds);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  let job = currentJob();
  if (workgroupIndex(id) >= divideUp(job.count, parameters.rangeStride)) {
    return;
  }
  local = index;
  let range = loadBounds(workgroupIndex(id), job.count);
  // A range that does not fit is taken in two parts that do: its first bucket, and the rest.
  var start = range.x;
  var end = select(range.z, range.y, range.z - range.x > CAPACITY);
  while (start < end) {
    local = index + hiddenZero(start);
    sortRange(start, end, job.generate);
    start = end;
    end = range.z;
    if (start < end) {
      clearForNextRange();
    }
  }
}
