// Takes the count from the caller's buffer.
#include "lib/schedule.glsl"

void main() {
  uint count = Words(parameters.bindings[1]).at[parameters.base];
  schedule(WHOLE_JOB, Job(min(count, parameters.count), 0, 0), parameters.tile);
}
