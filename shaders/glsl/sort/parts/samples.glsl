// A sample of one key from each stretch of `sampleStride`, and its sort. The seed hides which keys those are, so
// that no input can be built to mislead it.
#include "lib/key.glsl"
#include "lib/memory.glsl"

const uint SAMPLES = WORKGROUP_SIZE * DIVISION;

// Ordered keys. Slots past the end repeat the last.
uvec2 samples[DIVISION];
uint places[DIVISION];
uint sampled;
uint sampleCount;
uint sampleStride;

void planSample(uint size, uint wanted) {
  sampled = size;
  sampleStride = max(divideUp(size, clamp(wanted, 1, SAMPLES)), 1);
  sampleCount = divideUp(size, sampleStride);
}

uint samplePosition(uint i) {
  uint hash = (parameters.seed + workgroupIndex() * SAMPLES + i) * 0x9e3779b1u;
  hash = (hash ^ (hash >> 15) ^ parameters.seed) * 0x85ebca6bu;
  hash = (hash ^ (hash >> 13)) * 0xc2b2ae35u;
  return min(i * sampleStride + (hash ^ (hash >> 16)) % sampleStride, sampled - 1);
}

uvec2 sampleAt(uint place) {
  return uvec2(memory[place], WIDE == 1 ? memory[SAMPLES + place] : 0);
}

void laySamples() {
  barrier();
  UNROLL(j, DIVISION) {
    if (slot(j) < sampleCount) {
      memory[places[j]] = samples[j].x;
      if (WIDE == 1) memory[SAMPLES + places[j]] = samples[j].y;
    }
  }
  barrier();
}

// Merges sorted runs in pairs. A sample's place moves by the number that precede it in the other run.
void mergeSamples(uint width) {
  uint found[DIVISION];
  UNROLL(j, DIVISION) {
    found[j] = (places[j] ^ width) & -width;
  }
  [[dont_unroll]] for (uint leap = width; leap > 0; leap /= 2) {
    UNROLL(j, DIVISION) {
      if (slot(j) < sampleCount) {
        uint probe = found[j] + (leap - 1) / 2;
        uvec2 other = sampleAt(min(probe, SAMPLES - 1));
        bool precedes = (places[j] & width) != 0 ? !below(samples[j], other) : below(other, samples[j]);
        found[j] = precedes && probe < sampleCount ? probe + 1 : found[j];
      }
    }
  }
  UNROLL(j, DIVISION) {
    places[j] = (places[j] & ~width) + found[j] - ((places[j] ^ width) & -width);
  }
}

// Stable. Leaves the sorted keys in `memory`.
void sortSamples() {
  UNROLL(j, DIVISION) {
    places[j] = slot(j);
  }
  laySamples();
  [[dont_unroll]] for (uint width = 1; width < sampleCount; width *= 2) {
    mergeSamples(width);
    laySamples();
  }
}
