// Clears what `survey` and `cut` add to.
#include "lib/schedule.glsl"

void main() {
  uint first = workgroupIndex() * WORKGROUP_SIZE + gl_LocalInvocationIndex;
  for (uint i = first; i < parameters.headWords; i += parameters.workgroups * WORKGROUP_SIZE) {
    heads[i] = 0;
  }
  if (first == 0) {
    cancel(PIECE_JOB);
    cancel(CHUNK_JOB);
    cancel(TILE_JOB);
    setState(DISORDERED, 0);
  }
}
