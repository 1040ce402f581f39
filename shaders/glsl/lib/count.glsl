// How many items there are. The host states it in the parameters, or the GPU wrote it as the whole job.
#ifndef COUNT_GLSL
#define COUNT_GLSL
#include "lib/grid.glsl"

// lavapipe makes this load on both sides of the choice, so its index must not depend on `job`.
uint currentCount() {
  return parameters.job == NO_JOB ? parameters.count : state[WHOLE_JOB + JOB_COUNT];
}

#endif
