// Sorts a range of keys completely in workgroup memory: a few whole buckets after the prefix passes, or all of
// a small input. It makes a word for each key, bins the words, sorts them, and moves keys and values once.
#include "lib/key.glsl"
#include "sort/parts/job.glsl"
#include "sort/parts/words.glsl"

#define keysIn (FROM_SPARE == 1 ? spareKeys : homeKeys)
#define valuesIn (FROM_SPARE == 1 ? spareValues : homeValues)

const uint LEADING_BITS = 32 - INDEX_BITS;
// The bins and the scan's partial sums live in `words` until the words are placed.
const uint BINS = WORKGROUP_SIZE * OWN_BINS;
// Slots past the end go to the last bins, so that they need no branch.
const uint PADDING_BINS = WORKGROUP_SIZE / 8;
const uint KEY_BINS = BINS - PADDING_BINS;

// Complemented minimum and maximum, first of the high words and then of what the window shows.
shared uint extremes[4];
// Twice as long as needed, so that each segment can add to all that follow it with no test.
shared uint segmentStarts[2 * SEGMENTS];

uint local;
uint rangeStart;
uint rangeSize;
uint own[DIVISION];
uint values[DIVISION];

// Added to `local`, it stops the compiler from keeping every index in a register. Wide keys do better without.
uint hiddenZero(uint source) {
  return WIDE == 0 ? source & parameters.zero : 0;
}

bool holdsKey(uint j) {
  return int(j * WORKGROUP_SIZE) < int(rangeSize - local);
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

// Sets `own` to the keys' leading bits within the range. Returns the largest, how many bits were dropped,
// and what was subtracted.
uvec3 takeLeadingBits() {
  Slice source = sliceFrom(keysIn, rangeStart, 4 << WIDE);
  uvec2 loaded[DIVISION];
  UNROLL(j, DIVISION) {
    // Slots past the end repeat the last key.
    loaded[j] = ordered(loadKey(source, min(local + j * WORKGROUP_SIZE, rangeSize - 1)));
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
  return uvec3((range.y - range.x) >> shift, window.shift + shift, range.x);
}

void scanSegment() {
  uint first = BINS + local * (SEGMENT + 1);
  uint sum = 0;
  UNROLL(i, SEGMENT) {
    uint count = words[first + i];
    words[first + i] = sum;
    sum += count;
  }
  UNROLL(i, SEGMENTS - 1) {
    atomicAdd(segmentStarts[local + i + 1], sum);
  }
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
  sum = words[partial] + segmentStarts[local / SEGMENT];
  UNROLL(j, OWN_BINS) {
    words[local * OWN_BINS + j] = sum;
    sum += counts[j];
  }
}

// A counting sort into bins. The order inside a bin is arbitrary; the index in each word restores it.
void binWords(uint largest) {
  uint scale = (KEY_BINS << LEADING_BITS) / (largest + 1);
  // NVIDIA's compiler guards the addition of a constant with a slow test for equal addresses.
  uint one = min(local + 1, 1);
  uint bins[DIVISION];
  uint places[DIVISION];
  UNROLL(j, DIVISION) {
    bins[j] = mix(KEY_BINS + local % PADDING_BINS, (own[j] * scale) >> LEADING_BITS, holdsKey(j));
    own[j] = mix(ALL_BITS, (own[j] << INDEX_BITS) + local + j * WORKGROUP_SIZE, holdsKey(j));
    places[j] = atomicAdd(words[bins[j]], one);
  }
  barrier();
  scanBins();
  barrier();
  UNROLL(j, DIVISION) {
    places[j] += words[bins[j]];
  }
  barrier();
  UNROLL(j, DIVISION) {
    words[places[j]] = own[j];
  }
  barrier();
}

// Lays out one word of each key or value in its old order.
void lay(uint plane[DIVISION]) {
  barrier();
  UNROLL(j, DIVISION) {
    words[local + j * WORKGROUP_SIZE] = plane[j];
  }
  barrier();
}

// Takes what was laid out, by the sorted indices in `own`.
void gather(out uint plane[DIVISION]) {
  UNROLL(j, DIVISION) {
    plane[j] = words[own[j]];
  }
}

void loadValues(uint generate) {
  Slice source = sliceFrom(valuesIn, rangeStart + local, 4);
  UNROLL(j, DIVISION) {
    values[j] = 0;
    if (VALUES == 1 && generate == 0 && holdsKey(j)) {
      values[j] = loadWord(source, j * WORKGROUP_SIZE);
    }
  }
}

// An invocation reads here only the places that it writes, so the range can be sorted in place.
void moveKeys(uint generate) {
  Slice source = sliceFrom(keysIn, rangeStart + local, 4 << WIDE);
  uint low[DIVISION];
  uint high[DIVISION];
  UNROLL(j, DIVISION) {
    uvec2 key = uvec2(0);
    if (holdsKey(j)) {
      key = loadKey(source, j * WORKGROUP_SIZE);
    }
    low[j] = key.x;
    high[j] = key.y;
  }
  UNROLL(j, DIVISION) {
    own[j] = min(words[local + j * WORKGROUP_SIZE] & INDEX_MASK, CAPACITY - 1);
  }
  lay(low);
  if (WIDE == 1) {
    gather(low);
    lay(high);
    loadValues(generate);
  }
  gather(high);
  Slice target = sliceFrom(homeKeys, rangeStart + local, 4 << WIDE);
  UNROLL(j, DIVISION) {
    if (holdsKey(j)) {
      storeKey(target, j * WORKGROUP_SIZE, uvec2(WIDE == 1 ? low[j] : high[j], high[j]));
    }
  }
}

// Where the words hold all bits of the keys, those need not be read again.
void rebuildKeys(uint lowest) {
  Slice target = sliceFrom(homeKeys, rangeStart + local, 4);
  UNROLL(j, DIVISION) {
    uint word = words[local + j * WORKGROUP_SIZE];
    own[j] = min(word & INDEX_MASK, CAPACITY - 1);
    if (holdsKey(j)) {
      storeWord(target, j * WORKGROUP_SIZE, ((word >> INDEX_BITS) + lowest) ^ parameters.flipLow);
    }
  }
}

void moveValues(uint generate) {
  if (generate == 0) {
    lay(values);
    gather(values);
  }
  Slice target = sliceFrom(homeValues, rangeStart + local, 4);
  UNROLL(j, DIVISION) {
    if (holdsKey(j)) {
      storeWord(target, j * WORKGROUP_SIZE, generate == 0 ? values[j] : own[j]);
    }
  }
}

void clear() {
  UNROLL(j, OWN_BINS) {
    words[local + j * WORKGROUP_SIZE] = 0;
  }
  if (local < SEGMENTS) {
    segmentStarts[local] = 0;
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
  uvec3 leading = takeLeadingBits();
  binWords(leading.x);
  // Values load during the sort, unless wide keys need the registers.
  if (WIDE == 0) {
    loadValues(generate);
  }
  sortWords(local, rangeSize, leading.y == 0);
  local += hiddenZero(end);
  // Invocations have read each other's keys, which are overwritten next. The barriers in between order that.
  if (WIDE == 0 && FLOAT == 0 && leading.y == 0 && parameters.maskLow == ALL_BITS) {
    rebuildKeys(leading.z);
  } else {
    moveKeys(generate);
  }
  if (VALUES == 1) {
    moveValues(generate);
  }
}

// The range's start, the end of its first bucket, and its end.
uvec3 loadBounds(uint range, uint count) {
  if (parameters.prefixPasses == 0) {
    return uvec3(0, count, count);
  }
  uint at = 2 * range;
  bool last = count - range * parameters.rangeStride <= parameters.rangeStride;
  return uvec3(cuts[at], cuts[at + 1], mix(cuts[at + 2], count, last));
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
    local = gl_LocalInvocationIndex + hiddenZero(start);
    sortRange(start, end, job.generate);
    start = end;
    end = range.z;
    if (start < end) {
      barrier();
    }
  }
}
