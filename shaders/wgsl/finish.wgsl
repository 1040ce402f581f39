// Sorts a range of keys completely in workgroup memory: a few whole buckets after the prefix passes, or all of
// a small input. It makes a word for each key, bins the words, sorts them, and moves keys and values once.
#include key
#include words

@group(0) @binding(2) var<storage, read_write> work: array<u32>;
@group(0) @binding(3) var<storage, read_write> keys: array<StoredKey>;
@group(0) @binding(4) var<storage, read_write> spareKeys: array<StoredKey>;
#if VALUES
@group(0) @binding(5) var<storage, read_write> values: array<u32>;
@group(0) @binding(6) var<storage, read_write> spareValues: array<u32>;
#end

const LEADING_BITS = 32 - INDEX_BITS;
// The bins and the scan's partial sums live in `words` until the words are placed.
const BINS = WORKGROUP_SIZE * OWN_BINS;
const SEGMENT_SUMS = BINS + WORKGROUP_SIZE + SEGMENTS;

// Complemented minimum and maximum, first of the high words and then of what the window shows.
var<workgroup> extremes: array<atomic<u32>, 4>;
// The range's start, the end of its first bucket, and its end.
var<workgroup> bounds: vec3u;

var<private> local: u32;
var<private> rangeStart: u32;
var<private> rangeSize: u32;
var<private> own: array<u32, DIVISION>;

// The index of the invocation's `j`-th key. Slots past the end repeat the last key.
fn slot(j: u32) -> u32 {
  return min(local + j * WORKGROUP_SIZE, rangeSize - 1);
}

fn holdsKey(j: u32) -> bool {
  return local + j * WORKGROUP_SIZE < rangeSize;
}

fn keyAt(i: u32) -> vec2u {
  #if FROM_SPARE
  return vec2u(spareKeys[rangeStart + i]);
  #else
  return vec2u(keys[rangeStart + i]);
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

// Sets `own` to the keys' leading bits within the range. Returns the largest, and how many bits were dropped.
fn takeLeadingBits() -> vec2u {
  var loaded: array<vec2u, DIVISION>;
  #unroll j DIVISION
  loaded[j] = orderedKeyAt(slot(j));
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
  return vec2u((range.y - range.x) >> shift, window.shift + shift);
}

// Replaces each bin's count with its start.
fn scanBins() {
  var counts: array<u32, OWN_BINS>;
  var sum = 0u;
  #unroll j OWN_BINS
  counts[j] = wordAt(local * OWN_BINS + j);
  sum += counts[j];
  #end
  let partial = BINS + local + local / SEGMENT;
  atomicStore(&words[partial], sum);
  workgroupBarrier();
  if (local < SEGMENTS) {
    scanSegment();
  }
  workgroupBarrier();
  sum = wordAt(partial);
  #unroll segment SEGMENTS
  sum += select(0, wordAt(SEGMENT_SUMS + segment), segment < local / SEGMENT);
  #end
  #unroll j OWN_BINS
  atomicStore(&words[local * OWN_BINS + j], sum);
  sum += counts[j];
  #end
}

fn scanSegment() {
  let first = BINS + local * (SEGMENT + 1);
  var sum = 0u;
  var next = wordAt(first);
  #unroll i SEGMENT
  let count = next;
  next = wordAt(first + i + 1);
  atomicStore(&words[first + i], sum);
  sum += count;
  #end
  atomicStore(&words[SEGMENT_SUMS + local], sum);
}

// A counting sort into bins. The order inside a bin is arbitrary; the index in each word restores it.
fn binWords(largest: u32) {
  let scale = (BINS << LEADING_BITS) / (largest + 1);
  #unroll j DIVISION
  var arrival = 0u;
  if (holdsKey(j)) {
    arrival = atomicAdd(&words[(own[j] * scale) >> LEADING_BITS], 1);
  }
  own[j] = (own[j] << INDEX_BITS) + arrival;
  #end
  workgroupBarrier();
  scanBins();
  workgroupBarrier();
  #unroll j DIVISION
  own[j] += wordAt(((own[j] >> INDEX_BITS) * scale) >> LEADING_BITS);
  #end
  workgroupBarrier();
  #unroll j DIVISION
  let i = local + j * WORKGROUP_SIZE;
  let held = holdsKey(j);
  atomicStore(&words[select(i, own[j] & INDEX_MASK, held)], select(ALL_BITS, (own[j] & ~INDEX_MASK) | i, held));
  #end
  workgroupBarrier();
}

// Reorders one word of each key or value by the sorted indices in `own`.
fn gather(plane: array<u32, DIVISION>) -> array<u32, DIVISION> {
  workgroupBarrier();
  #unroll j DIVISION
  atomicStore(&words[local + j * WORKGROUP_SIZE], plane[j]);
  #end
  workgroupBarrier();
  var gathered: array<u32, DIVISION>;
  #unroll j DIVISION
  gathered[j] = wordAt(own[j]);
  #end
  return gathered;
}

// An invocation reads here only the places that it writes, so the range can be sorted in place.
fn moveKeys() {
  var low: array<u32, DIVISION>;
  var high: array<u32, DIVISION>;
  #unroll j DIVISION
  if (holdsKey(j)) {
    let key = keyAt(local + j * WORKGROUP_SIZE);
    low[j] = key.x;
    high[j] = key.y;
  }
  #end
  #unroll j DIVISION
  own[j] = wordAt(slot(j)) & INDEX_MASK;
  #end
  low = gather(low);
  #if WIDE
  high = gather(high);
  #end
  #unroll j DIVISION
  if (holdsKey(j)) {
    keys[rangeStart + local + j * WORKGROUP_SIZE] = stored(vec2u(low[j], high[j]));
  }
  #end
}

#if VALUES
fn moveValues(generate: u32) {
  var plane = own;
  if (generate == 0) {
    #unroll j DIVISION
    if (holdsKey(j)) {
      #if FROM_SPARE
      plane[j] = spareValues[rangeStart + local + j * WORKGROUP_SIZE];
      #else
      plane[j] = values[rangeStart + local + j * WORKGROUP_SIZE];
      #end
    }
    #end
    plane = gather(plane);
  }
  #unroll j DIVISION
  if (holdsKey(j)) {
    values[rangeStart + local + j * WORKGROUP_SIZE] = plane[j];
  }
  #end
}
#end

fn sortRange(start: u32, end: u32, generate: u32) {
  rangeStart = start;
  rangeSize = end - start;
  let leading = takeLeadingBits();
  binWords(leading.x);
  sortWords(local, rangeSize, leading.y == 0);
  // Invocations have read each other's keys, which are overwritten next.
  storageBarrier();
  moveKeys();
  #if VALUES
  moveValues(generate);
  #end
}

fn clearForNextRange() {
  workgroupBarrier();
  #unroll j OWN_BINS
  atomicStore(&words[local + j * WORKGROUP_SIZE], 0);
  #end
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
    let at = CHUNK_ROWS + 2 * range;
    let last = count - range * parameters.rangeStride <= parameters.rangeStride;
    bounds = vec3u(work[at], work[at + 1], select(work[at + 2], count, last));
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
    sortRange(start, end, job.generate);
    start = end;
    end = range.z;
    if (start < end) {
      clearForNextRange();
    }
  }
}
