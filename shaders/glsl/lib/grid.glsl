// What every kernel needs: its place in the grid, and a little arithmetic.
#ifndef GRID_GLSL
#define GRID_GLSL
#include "lib/arrays.glsl"

const uint ALL_BITS = 0xffffffffu;

uint divideUp(uint count, uint size) {
  return (count + size - 1) / size;
}

uint bitLength(uint word) {
  return uint(findMSB(word) + 1);
}

uint workgroupIndex() {
  return gl_WorkGroupID.x + GRID_SIDE * (gl_WorkGroupID.y + GRID_SIDE * gl_WorkGroupID.z);
}

#endif
