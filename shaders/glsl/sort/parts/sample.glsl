// The sample: one key from each stretch of `parameters.stride`. `check` reads all of it, and `fit` a part.
#include "sort/parts/job.glsl"

uint sampleCount(uint count) {
  return count / parameters.stride;
}

// Jittered, so that periodic data cannot hide between the samples.
uint samplePosition(uint i) {
  uint hash = i * GOLDEN;
  return i * parameters.stride + (((((hash ^ (hash >> 15)) * GOLDEN) >> 16) * parameters.stride) >> 16);
}

uint fitStep(uint count) {
  return max(divideUp(sampleCount(count), FIT_SAMPLES), 1);
}

uint fitSamples(uint count) {
  return divideUp(sampleCount(count), fitStep(count));
}
