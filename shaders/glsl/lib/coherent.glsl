// For arrays in which one invocation reads what another of its workgroup writes, with `bufferBarrier` in between.
#ifndef COHERENT_GLSL
#define COHERENT_GLSL
#include "lib/grid.glsl"

layout(buffer_reference, std430, buffer_reference_align = 4) coherent buffer CoherentWords { uint at[]; };
layout(buffer_reference, std430, buffer_reference_align = 8) coherent buffer CoherentPairs { uvec2 at[]; };

// An item has one word, or with `wide` two.
uvec2 loadCoherent(uvec2 address, uint index, uint wide) {
  reach(address, index, 4 << wide);
  return wide == 0 ? uvec2(CoherentWords(address).at[index]) : CoherentPairs(address).at[index];
}

void storeCoherent(uvec2 address, uint index, uint wide, uvec2 item) {
  reach(address, index, 4 << wide);
  if (wide == 0) {
    CoherentWords(address).at[index] = item.x;
  } else {
    CoherentPairs(address).at[index] = item;
  }
}

void bufferBarrier() {
  groupMemoryBarrier();
  barrier();
}

#endif
