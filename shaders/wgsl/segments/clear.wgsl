// Clears what later kernels add to.
#include lib/schedule

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let first = workgroupIndex(id) * WORKGROUP_SIZE + local;
  for (var i = first; i < parameters.headWords; i += parameters.workgroups * WORKGROUP_SIZE) {
    heads[i] = 0;
  }
  if (first == 0) {
    for (var job = SUBDIVIDE_JOB; job < DISORDERED; job += JOB_WORDS) {
      cancel(job);
    }
    atomicStore(&state[OVERSIZED], 0);
    atomicStore(&state[DISORDERED], 0);
  }
}
