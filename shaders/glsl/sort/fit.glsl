// One workgroup fits the map to the sample, and schedules the adaptive sort if that looks promising.
#include "sort/parts/map.glsl"
#include "sort/parts/sample.glsl"
#include "sort/parts/schedule.glsl"

const uint BATCH = 8;
const uint SEGMENT_BINS = 32;
// The table's widths sum to less than 2^16. Each bin gets a share whatever the sample says, against its noise.
const uint SHARED_WIDTH = 52000;
const uint BASE_WIDTH = (0xffff - SHARED_WIDTH) / MAP_BINS;

// Maxima; a minimum is kept as the maximum of the complements.
struct Extremes {
  uint notLowest;
  uint highest;
  uint notLow;
  uint gapStart;
  uint notGapEnd;
  uint high;
  uint fullestBin;
};

shared Extremes extremes;
shared uint changing[2];
shared uint bins[MAP_BINS];
shared uint segments[MAP_BINS / SEGMENT_BINS];

uint samples;
Map map;

uvec2 sampleAt(uint i) {
  uint at = min(i, samples - 1) << WIDE;
  return uvec2(sampled[at], sampled[at + WIDE] * WIDE);
}

uvec2[BATCH] loadBatch(uint first) {
  uvec2 batch[BATCH];
  UNROLL(j, BATCH) {
    batch[j] = sampleAt(first + j * WORKGROUP_SIZE);
  }
  return batch;
}

// Keys beyond the sample's extremes all share one bucket, so ranges get a margin.
uvec2 widened(uint low, uint high, uint margin) {
  return uvec2(low - min(margin, low), high + min(margin, ~high));
}

void clear(uint local) {
  for (uint bin = local; bin < MAP_BINS; bin += WORKGROUP_SIZE) {
    bins[bin] = 0;
  }
  if (local < MAP_BINS / SEGMENT_BINS) {
    segments[local] = 0;
  }
  if (local == 0) {
    extremes = Extremes(0, 0, 0, 0, 0, 0, 0);
    changing = uint[](0, 0);
  }
}

void measureWords(uint local) {
  uvec2 differing = uvec2(0);
  uvec2 range = uvec2(0);
  for (uint first = local; first < samples; first += BATCH * WORKGROUP_SIZE) {
    uvec2 reference = sampleAt(0);
    uvec2 batch[BATCH] = loadBatch(first);
    UNROLL(j, BATCH) {
      differing |= batch[j] ^ reference;
      range = max(range, uvec2(~batch[j].y, batch[j].y));
    }
  }
  atomicOr(changing[0], differing.x);
  if (WIDE == 1) {
    atomicOr(changing[1], differing.y);
    atomicMax(extremes.notLowest, range.x);
    atomicMax(extremes.highest, range.y);
  }
}

// The decision and the finish together cost about a pass, so they have to replace two.
bool mayPay(Job job) {
  uint passes = coverWithDigits(uvec2(changing[0], changing[1])).count;
  return job.count >= parameters.adaptiveFrom && passes >= parameters.prefixPasses + 2;
}

void fitWindow() {
  uint lowest = ~extremes.notLowest;
  uvec2 range = widened(lowest, extremes.highest, (extremes.highest - lowest) / 8);
  map.window = windowOver(range.x, range.y);
  map.highest = range.y;
}

void measureRange(uint local) {
  uvec4 most = uvec4(0);
  for (uint first = local; first < samples; first += BATCH * WORKGROUP_SIZE) {
    uvec2 batch[BATCH] = loadBatch(first);
    UNROLL(j, BATCH) {
      uint seen = windowed(map, batch[j]);
      bool upperHalf = (WIDE == 1 ? batch[j].y : batch[j].x) >= 0x80000000u;
      most = max(most, uvec4(~seen, mix(seen, 0, upperHalf), mix(0, ~seen, upperHalf), seen));
    }
  }
  atomicMax(extremes.notLow, most.x);
  atomicMax(extremes.high, most.w);
  if (FLOAT == 1) {
    atomicMax(extremes.gapStart, most.y);
    atomicMax(extremes.notGapEnd, most.z);
  }
}

void fitRange() {
  uint low = ~extremes.notLow;
  uint high = extremes.high;
  uint gapStart = extremes.gapStart;
  uint gapEnd = ~extremes.notGapEnd;
  uint gap = FLOAT == 1 && low <= gapStart && gapEnd <= high ? gapEnd - gapStart : 0;
  uint margin = (high - low - gap) / 8;
  uvec2 range = widened(low, high, margin);
  // Small magnitudes thin out slowly, so the gap's margins are wider.
  gap -= min(gap, 4 * margin);
  map.low = range.x;
  map.high = range.y;
  map.gapStart = gap > 0 ? gapStart + 2 * margin : range.y;
  map.gapEnd = map.gapStart + gap;
  uint span = range.y - range.x - gap;
  map.shift = max(bitLength(span), 24) - 24;
  map.scale = ALL_BITS / max(span >> map.shift, 1);
}

void fillBins(uint local) {
  for (uint first = local; first < samples; first += BATCH * WORKGROUP_SIZE) {
    uvec2 batch[BATCH] = loadBatch(first);
    UNROLL(j, BATCH) {
      if (first + j * WORKGROUP_SIZE < samples) {
        atomicAdd(bins[mappedLinearly(map, batch[j]) >> MAP_BIN_SHIFT], 1);
      }
    }
  }
}

void sizeBins(uint local) {
  for (uint bin = local; bin < MAP_BINS; bin += WORKGROUP_SIZE) {
    uint count = bins[bin];
    uint width = count * SHARED_WIDTH / max(samples, 1) + BASE_WIDTH;
    atomicMax(extremes.fullestBin, count);
    bins[bin] = width;
    atomicAdd(segments[bin / SEGMENT_BINS], width);
  }
}

void writeTable(uint local) {
  for (uint bin = local; bin < MAP_BINS; bin += WORKGROUP_SIZE) {
    uint start = 0;
    for (uint segment = 0; segment < bin / SEGMENT_BINS; segment++) {
      start += segments[segment];
    }
    for (uint earlier = bin - bin % SEGMENT_BINS; earlier < bin; earlier++) {
      start += bins[earlier];
    }
    table[bin] = (start << 16) | bins[bin];
  }
}

void decide(Job job, uint fullestBin) {
  uint words[MAP_WORDS] = {
    map.window.base, map.window.shift, map.window.lowMask, map.highest,
    map.low, map.gapStart, map.gapEnd, map.high, map.shift, map.scale, map.useTable};
  UNROLL(i, MAP_WORDS) {
    setState(MAP + i, words[i]);
  }
  cancel(RESCUE_JOB);

  if (samples == 0 || fullestBin > samples / 8 + 16) {
    refuse(job);
    return;
  }
  schedule(PREFIX_JOB, Job(job.count, 0, 0), parameters.tile);
  schedule(FINISH_JOB, Job(job.count, 0, 0), parameters.rangeStride);
  cancel(SURVEY_JOB);
  setState(OUTCOME, FINISHED);
}

void main() {
  uint local = gl_LocalInvocationIndex;
  Job job = currentJob();
  samples = fitSamples(job.count);
  clear(local);
  barrier();

  measureWords(local);
  barrier();
  // With no samples, the later phases cost nothing.
  samples = mayPay(job) ? samples : 0;
  fitWindow();
  measureRange(local);
  barrier();
  fitRange();
  fillBins(local);
  barrier();
  sizeBins(local);
  barrier();

  // Even keys are better off without the table, which costs a load and adds the sample's noise.
  uint fullestBin = extremes.fullestBin;
  map.useTable = uint(fullestBin > 2 * samples / MAP_BINS + 12);
  if (map.useTable == 1) {
    writeTable(local);
  }
  if (local == WORKGROUP_SIZE - 1) {
    decide(job, fullestBin);
  }
}
