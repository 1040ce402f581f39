// Takes the count from the caller's buffer.
#include schedule

@group(0) @binding(2) var<storage, read> counts: array<u32>;

@compute @workgroup_size(1)
fn main() {
  schedule(WHOLE_JOB, Job(min(counts[parameters.base], parameters.count), 0, 0), parameters.tile);
}
