// One workgroup fits the map to the sample, and schedules the adaptive sort if that looks promising.
#include sort/parts/map
#include sort/parts/sample
#include sort/parts/schedule

const BATCH = 8u;
const SEGMENT_BINS = 32u;
// The table's widths sum to less than 2^16. Each bin gets a share whatever the sample says, against its noise.
const SHARED_WIDTH = 52000u;
const BASE_WIDTH = (0xffff - SHARED_WIDTH) / MAP_BINS;

// Maxima; a minimum is kept as the maximum of the complements.
struct Extremes {
  notLowest: atomic<u32>,
  highest: atomic<u32>,
  notLow: atomic<u32>,
  gapStart: atomic<u32>,
  notGapEnd: atomic<u32>,
  high: atomic<u32>,
  fullestBin: atomic<u32>,
}

var<workgroup> extremes: Extremes;
var<workgroup> changing: array<atomic<u32>, 2>;
var<workgroup> bins: array<atomic<u32>, MAP_BINS>;
var<workgroup> segments: array<atomic<u32>, MAP_BINS / SEGMENT_BINS>;

var<private> samples: u32;
var<private> map: Map;

fn sampleAt(i: u32) -> vec2u {
  let at = min(i, samples - 1) << WIDE;
  return vec2u(sampled[at], sampled[at + WIDE] * WIDE);
}

fn loadBatch(first: u32) -> array<vec2u, BATCH> {
  var batch: array<vec2u, BATCH>;
  #unroll j 8
  batch[j] = sampleAt(first + j * WORKGROUP_SIZE);
  #end
  return batch;
}

// Keys beyond the sample's extremes all share one bucket, so ranges get a margin.
fn widened(low: u32, high: u32, margin: u32) -> vec2u {
  return vec2u(low - min(margin, low), high + min(margin, ~high));
}

fn measureWords(local: u32) {
  var differing = vec2u();
  var range = vec2u();
  for (var first = local; first < samples; first += BATCH * WORKGROUP_SIZE) {
    let reference = sampleAt(0);
    let batch = loadBatch(first);
    #unroll j 8
    differing |= batch[j] ^ reference;
    range = max(range, vec2u(~batch[j].y, batch[j].y));
    #end
  }
  atomicOr(&changing[0], differing.x);
  if (WIDE == 1) {
    atomicOr(&changing[1], differing.y);
    atomicMax(&extremes.notLowest, range.x);
    atomicMax(&extremes.highest, range.y);
  }
}

// The decision and the finish together cost about a pass, so they have to replace two.
fn mayPay(job: Job) -> bool {
  let passes = coverWithDigits(vec2u(atomicLoad(&changing[0]), atomicLoad(&changing[1]))).count;
  return job.count >= parameters.adaptiveFrom && passes >= parameters.prefixPasses + 2;
}

fn fitWindow() {
  let lowest = ~atomicLoad(&extremes.notLowest);
  let highest = atomicLoad(&extremes.highest);
  let range = widened(lowest, highest, (highest - lowest) / 8);
  map.window = windowOver(range.x, range.y);
  map.highest = range.y;
}

fn measureRange(local: u32) {
  var most = vec4u();
  for (var first = local; first < samples; first += BATCH * WORKGROUP_SIZE) {
    let batch = loadBatch(first);
    #unroll j 8
    let seen = windowed(map, batch[j]);
    let upperHalf = batch[j][WIDE] >= 0x80000000;
    most = max(most, vec4u(~seen, select(seen, 0, upperHalf), select(0, ~seen, upperHalf), seen));
    #end
  }
  atomicMax(&extremes.notLow, most.x);
  atomicMax(&extremes.high, most.w);
  if (FLOAT == 1) {
    atomicMax(&extremes.gapStart, most.y);
    atomicMax(&extremes.notGapEnd, most.z);
  }
}

fn fitRange() {
  let low = ~atomicLoad(&extremes.notLow);
  let high = atomicLoad(&extremes.high);
  let gapStart = atomicLoad(&extremes.gapStart);
  let gapEnd = ~atomicLoad(&extremes.notGapEnd);
  var gap = select(0, gapEnd - gapStart, FLOAT == 1 && low <= gapStart && gapEnd <= high);
  let margin = (high - low - gap) / 8;
  let range = widened(low, high, margin);
  // Small magnitudes thin out slowly, so the gap's margins are wider.
  gap -= min(gap, 4 * margin);
  map.low = range.x;
  map.high = range.y;
  map.gapStart = select(range.y, gapStart + 2 * margin, gap > 0);
  map.gapEnd = map.gapStart + gap;
  let span = range.y - range.x - gap;
  map.shift = max(bitLength(span), 24) - 24;
  map.scale = ALL_BITS / max(span >> map.shift, 1);
}

fn fillBins(local: u32) {
  for (var first = local; first < samples; first += BATCH * WORKGROUP_SIZE) {
    let batch = loadBatch(first);
    #unroll j 8
    if (first + j * WORKGROUP_SIZE < samples) {
      atomicAdd(&bins[mappedLinearly(map, batch[j]) >> MAP_BIN_SHIFT], 1);
    }
    #end
  }
}

fn sizeBins(local: u32) {
  for (var bin = local; bin < MAP_BINS; bin += WORKGROUP_SIZE) {
    let count = atomicLoad(&bins[bin]);
    let width = count * SHARED_WIDTH / max(samples, 1) + BASE_WIDTH;
    atomicMax(&extremes.fullestBin, count);
    atomicStore(&bins[bin], width);
    atomicAdd(&segments[bin / SEGMENT_BINS], width);
  }
}

fn writeTable(local: u32) {
  for (var bin = local; bin < MAP_BINS; bin += WORKGROUP_SIZE) {
    var start = 0u;
    for (var segment = 0u; segment < bin / SEGMENT_BINS; segment++) {
      start += atomicLoad(&segments[segment]);
    }
    for (var earlier = bin - bin % SEGMENT_BINS; earlier < bin; earlier++) {
      start += atomicLoad(&bins[earlier]);
    }
    table[bin] = (start << 16) | atomicLoad(&bins[bin]);
  }
}

fn decide(job: Job, fullestBin: u32) {
  var words = array(
    map.window.base, map.window.shift, map.window.lowMask, map.highest,
    map.low, map.gapStart, map.gapEnd, map.high, map.shift, map.scale, map.useTable);
  #unroll i MAP_WORDS
  atomicStore(&state[MAP + i], words[i]);
  #end
  cancel(RESCUE_JOB);

  if (samples == 0 || fullestBin > samples / 8 + 16) {
    refuse(job);
    return;
  }
  schedule(PREFIX_JOB, Job(job.count, 0, 0), parameters.tile);
  schedule(FINISH_JOB, Job(job.count, 0, 0), parameters.rangeStride);
  cancel(SURVEY_JOB);
  atomicStore(&state[OUTCOME], FINISHED);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) local: u32) {
  let job = currentJob();
  samples = fitSamples(job.count);

  measureWords(local);
  workgroupBarrier();
  // With no samples, the later phases cost nothing.
  samples = select(0, samples, mayPay(job));
  fitWindow();
  measureRange(local);
  workgroupBarrier();
  fitRange();
  fillBins(local);
  workgroupBarrier();
  sizeBins(local);
  workgroupBarrier();

  // Even keys are better off without the table, which costs a load and adds the sample's noise.
  let fullestBin = atomicLoad(&extremes.fullestBin);
  map.useTable = u32(fullestBin > 2 * samples / MAP_BINS + 12);
  if (map.useTable == 1) {
    writeTable(local);
  }
  if (local == WORKGROUP_SIZE - 1) {
    decide(job, fullestBin);
  }
}
