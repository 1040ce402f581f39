// The sample: one key from each stretch of `parameters.stride`. Every few samples also go to `fit`.
#include "job.glsl"

uint sampleCount(uint count) {
  return count / parameters.stride;
}

uint fitStep(uint samples) {
  return max(divideUp(samples, FIT_SAMPLES), 1);
}

uvec2 keptSample(uint i) {
  uint at = parameters.base + (i << WIDE);
  return uvec2(work[at], work[at + WIDE] * WIDE);
}
