// For arrays in which one invocation reads what another of its workgroup writes, with `bufferBarrier` in between.
#ifndef COHERENT_GLSL
#define COHERENT_GLSL
#include "lib/grid.glsl"

VIEW(CoherentWords, uint, 4, coherent buffer)
VIEW(CoherentPairs, uvec2, 8, coherent buffer)

// An item has one word, or with `wide` two.
uvec2 loadCoherent(uvec2 address, uint index, uint wide) {
  reach(address, index, 4 << wide);
  return wide == 0 ? uvec2(LOAD(CoherentWords, address, index)) : LOAD(CoherentPairs, address, index);
}

void storeCoherent(uvec2 address, uint index, uint wide, uvec2 item) {
  reach(address, index, 4 << wide);
  if (wide == 0) {
    STORE(CoherentWords, address, index, item.x);
  } else {
    STORE(CoherentPairs, address, index, item);
  }
}

// NVIDIA's driver makes `groupMemoryBarrier` wait for the whole device.
void bufferBarrier() {
  controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer | gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
}

#endif
