// The sample: one key from each stretch of `parameters.stride`. `check` reads all of it, and `fit` a part.
#include sort/parts/job

fn sampleCount(count: u32) -> u32 {
  return count / parameters.stride;
}

// Jittered, so that periodic data cannot hide between the samples.
fn samplePosition(i: u32) -> u32 {
  let hash = i * GOLDEN;
  return i * parameters.stride + (((((hash ^ (hash >> 15)) * GOLDEN) >> 16) * parameters.stride) >> 16);
}

fn fitStep(count: u32) -> u32 {
  return max(divideUp(sampleCount(count), FIT_SAMPLES), 1);
}

fn fitSamples(count: u32) -> u32 {
  return divideUp(sampleCount(count), fitStep(count));
}
