// A sample of one key from each stretch of `sampleStride`. The seed hides which keys those are, so that no input can
// be built to mislead it.
#ifndef SAMPLES_GLSL
#define SAMPLES_GLSL
#include "lib/key.glsl"
#include "lib/memory.glsl"

const uint SAMPLES = WORKGROUP_SIZE * DIVISION;

// Ordered keys, in the slots below `sampleCount`.
uvec2 samples[DIVISION];
uint sampled;
uint sampleCount;
uint sampleStride;
uint salt;

void planSample(uint size, uint wanted, uint bucket) {
  sampled = size;
  sampleStride = max(divideUp(size, clamp(wanted, 1, SAMPLES)), 1);
  sampleCount = divideUp(size, sampleStride);
  salt = parameters.seed + bucket * SAMPLES;
}

uint samplePosition(uint i) {
  uint hash = (salt + i) * 0x9e3779b1u;
  hash = (hash ^ (hash >> 15) ^ parameters.seed) * 0x85ebca6bu;
  hash = (hash ^ (hash >> 13)) * 0xc2b2ae35u;
  return min(i * sampleStride + (hash ^ (hash >> 16)) % sampleStride, sampled - 1);
}

uvec2 sampleAt(uint place) {
  return uvec2(memory[place], WIDE == 1 ? memory[SAMPLES + place] : 0);
}

void setSample(uint place, uvec2 key) {
  memory[place] = key.x;
  if (WIDE == 1) memory[SAMPLES + place] = key.y;
}

// Slots past the end get the largest key.
void laySamples() {
  UNROLL(j, DIVISION) {
    setSample(slot(j), slot(j) < sampleCount ? samples[j] : uvec2(ALL_BITS));
  }
  barrier();
}

#endif
