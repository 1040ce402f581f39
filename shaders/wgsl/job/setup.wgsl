// Takes the count from the caller's buffer.
#include lib/schedule

@compute @workgroup_size(1)
fn main() {
  schedule(WHOLE_JOB, Job(min(counts[parameters.word], parameters.most), 0, 0), parameters.tile);
}
