// Clears what later kernels add to.
#include "lib/schedule.glsl"

void main() {
  uint first = workgroupIndex() * WORKGROUP_SIZE + gl_LocalInvocationIndex;
  for (uint i = first; i < parameters.headWords; i += parameters.workgroups * WORKGROUP_SIZE) {
    heads[i] = 0;
  }
  if (first == 0) {
    for (uint job = SUBDIVIDE_JOB; job < DISORDERED; job += JOB_WORDS) cancel(job);
    setState(OVERSIZED, 0);
    setState(DISORDERED, 0);
  }
}
