// Takes the count from the caller's buffer.
#include "lib/schedule.glsl"

void main() {
  uint count = counts[parameters.word];
  schedule(WHOLE_JOB, Job(min(count, parameters.most), 0, 0), parameters.tile);
}
