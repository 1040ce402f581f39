// What a dispatch works on, as the GPU can write it into the state.
#ifndef JOB_GLSL
#define JOB_GLSL
#include "lib/grid.glsl"

struct Job {
  uint count;
  uint shift;
  uint generate;
};

#endif
