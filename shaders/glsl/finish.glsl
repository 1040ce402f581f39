// Sorts a range of keys completely in workgroup memory: a few whole buckets after the prefix passes, or all of
// a small input. It makes a word for each key, bins the words, sorts them, and moves keys and values once.
#include "lib/key.glsl"
#include "lib/words.glsl"

#define keysIn parameters.bindings[2 + FROM_SPARE]
#define keysOut parameters.bindings[2]
#define valuesIn parameters.bindings[4 + FROM_SPARE]
#define valuesOut parameters.bindings[4]

const uint LEADING_BITS = 32 - INDEX_BITS;
// The bins and the scan's partial sums live in `words` until the words are placed.
const uint BINS = WORKGROUP_SIZE * OWN_BINS;
const uint SEGMENT_SUMS = BINS + WORKGROUP_SIZE + SEGMENTS;

// Complemented minimum and maximum, first of the high words and then of what the window shows.
shared uint extremes[4];

uint local;
uint rangeStart;
uint rangeSize;
uint own[DIVISION];

// The index of the invocation's `j`-th key. Slots past the end repeat the last key.
uint slot(uint j) {
  return min(local + j * WORKGROUP_SIZE, rangeSize - 1);
}

bool holdsKey(uint j) {
  return local + j * WORKGROUP_SIZE < rangeSize;
}

uvec2 orderedKeyAt(uint i) {
  return ordered(loadKey(keysIn, rangeStart + i));
}

// The smallest and the largest of all invocations' `own` words.
uvec2 ownRange(uint at) {
  uvec2 range = uvec2(ALL_BITS, 0);
  UNROLL(j, DIVISION) {
    range = uvec2(min(range.x, own[j]), max(range.y, own[j]));
  }
  atomicMax(extremes[at], ~range.x);
  atomicMax(extremes[at + 1], range.y);
  barrier();
  return uvec2(~extremes[at], extremes[at + 1]);
}

// Sets `own` to the keys' leading bits within the range. Returns the largest, and how many bits were dropped.
uvec2 takeLeadingBits() {
  uvec2 loaded[DIVISION];
  UNROLL(j, DIVISION) {
    loaded[j] = orderedKeyAt(slot(j));
    own[j] = loaded[j].y;
  }
  Window window = Window(0, 0, 0);
  if (WIDE == 1) {
    uvec2 highWords = ownRange(0);
    window = windowOver(highWords.x, highWords.y);
  }
  UNROLL(j, DIVISION) {
    own[j] = seenThrough(window, loaded[j]);
  }
  uvec2 range = ownRange(2);
  uint shift = max(bitLength(range.y - range.x), LEADING_BITS) - LEADING_BITS;
  UNROLL(j, DIVISION) {
    own[j] = (own[j] - range.x) >> shift;
  }
  return uvec2((range.y - range.x) >> shift, window.shift + shift);
}

void scanSegment() {
  uint first = BINS + local * (SEGMENT + 1);
  uint sum = 0;
  UNROLL(i, SEGMENT) {
    uint count = words[first + i];
    words[first + i] = sum;
    sum += count;
  }
  words[SEGMENT_SUMS + local] = sum;
}

// Replaces each bin's count with its start.
void scanBins() {
  uint counts[OWN_BINS];
  uint sum = 0;
  UNROLL(j, OWN_BINS) {
    counts[j] = words[local * OWN_BINS + j];
    sum += counts[j];
  }
  uint partial = BINS + local + local / SEGMENT;
  words[partial] = sum;
  barrier();
  if (local < SEGMENTS) {
    scanSegment();
  }
  barrier();
  sum = words[partial];
  UNROLL(segment, SEGMENTS) {
    sum += mix(0, words[SEGMENT_SUMS + segment], segment < local / SEGMENT);
  }
  UNROLL(j, OWN_BINS) {
    words[local * OWN_BINS + j] = sum;
    sum += counts[j];
  }
}

// A counting sort into bins. The order inside a bin is arbitrary; the index in each word restores it.
void binWords(uint largest) {
  uint scale = (BINS << LEADING_BITS) / (largest + 1);
  UNROLL(j, DIVISION) {
    uint arrival = 0;
    if (holdsKey(j)) {
      arrival = atomicAdd(words[(own[j] * scale) >> LEADING_BITS], 1);
    }
    own[j] = (own[j] << INDEX_BITS) + arrival;
  }
  barrier();
  scanBins();
  barrier();
  UNROLL(j, DIVISION) {
    own[j] += words[((own[j] >> INDEX_BITS) * scale) >> LEADING_BITS];
  }
  barrier();
  UNROLL(j, DIVISION) {
    uint i = local + j * WORKGROUP_SIZE;
    bool held = holdsKey(j);
    words[mix(i, own[j] & INDEX_MASK, held)] = mix(ALL_BITS, (own[j] & ~INDEX_MASK) | i, held);
  }
  barrier();
}

// Reorders one word of each key or value by the sorted indices in `own`.
void gather(inout uint plane[DIVISION]) {
  barrier();
  UNROLL(j, DIVISION) {
    words[local + j * WORKGROUP_SIZE] = plane[j];
  }
  barrier();
  UNROLL(j, DIVISION) {
    plane[j] = words[own[j]];
  }
}

// An invocation reads here only the places that it writes, so the range can be sorted in place.
void moveKeys() {
  uint low[DIVISION];
  uint high[DIVISION];
  UNROLL(j, DIVISION) {
    uvec2 key = uvec2(0);
    if (holdsKey(j)) {
      key = loadKey(keysIn, rangeStart + local + j * WORKGROUP_SIZE);
    }
    low[j] = key.x;
    high[j] = key.y;
  }
  UNROLL(j, DIVISION) {
    own[j] = words[slot(j)] & INDEX_MASK;
  }
  gather(low);
  if (WIDE == 1) {
    gather(high);
  }
  UNROLL(j, DIVISION) {
    if (holdsKey(j)) {
      storeKey(keysOut, rangeStart + local + j * WORKGROUP_SIZE, uvec2(low[j], high[j]));
    }
  }
}

void moveValues(uint generate) {
  uint plane[DIVISION];
  UNROLL(j, DIVISION) {
    plane[j] = own[j];
    if (generate == 0 && holdsKey(j)) {
      plane[j] = loadWord(valuesIn, rangeStart + local + j * WORKGROUP_SIZE);
    }
  }
  if (generate == 0) {
    gather(plane);
  }
  UNROLL(j, DIVISION) {
    if (holdsKey(j)) {
      storeWord(valuesOut, rangeStart + local + j * WORKGROUP_SIZE, plane[j]);
    }
  }
}

void clear() {
  UNROLL(j, OWN_BINS) {
    words[local + j * WORKGROUP_SIZE] = 0;
  }
  if (local < 4) {
    extremes[local] = 0;
    atomicExchange(ballot, 0);
  }
  barrier();
}

void sortRange(uint start, uint end, uint generate) {
  rangeStart = start;
  rangeSize = end - start;
  clear();
  uvec2 leading = takeLeadingBits();
  binWords(leading.x);
  sortWords(local, rangeSize, leading.y == 0);
  // Invocations have read each other's keys, which are overwritten next. The barriers in between order that.
  moveKeys();
  if (VALUES == 1) {
    moveValues(generate);
  }
}

// The range's start, the end of its first bucket, and its end.
uvec3 loadBounds(uint range, uint count) {
  if (parameters.prefixPasses == 0) {
    return uvec3(0, count, count);
  }
  uint at = CHUNK_ROWS + 2 * range;
  bool last = count - range * parameters.rangeStride <= parameters.rangeStride;
  return uvec3(work[at], work[at + 1], mix(work[at + 2], count, last));
}

void main() {
  Job job = currentJob();
  if (workgroupIndex() >= divideUp(job.count, parameters.rangeStride)) {
    return;
  }
  local = gl_LocalInvocationIndex;
  uvec3 range = loadBounds(workgroupIndex(), job.count);
  // A range that does not fit is taken in two parts that do: its first bucket, and the rest.
  uint start = range.x;
  uint end = range.z - range.x > CAPACITY ? range.y : range.z;
  [[dont_unroll]] while (start < end) {
    sortRange(start, end, job.generate);
    start = end;
    end = range.z;
    if (start < end) {
      barrier();
    }
  }
}
