// The sample: one key from each stretch of `parameters.stride`. Every few samples also go to `fit`.
#include job

fn sampleCount(count: u32) -> u32 {
  return count / parameters.stride;
}

fn fitStep(samples: u32) -> u32 {
  return max(divideUp(samples, FIT_SAMPLES), 1);
}
