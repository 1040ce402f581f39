// How many items there are. The host states it in the parameters, or names a job that the GPU wrote.
#ifndef COUNT_GLSL
#define COUNT_GLSL
#include "lib/grid.glsl"

uint currentCount() {
  return parameters.job == NO_JOB ? parameters.count : state[parameters.job + JOB_COUNT];
}

#endif
