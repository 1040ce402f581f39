// Writes the total to a word of the caller's, or with a `workgroupSize` the grid that covers it.
#include "lib/arrays.glsl"

// A total may be so large that adding to it would wrap.
uint covering(uint count, uint size) {
  return count / size + min(count % size, 1);
}

void main() {
  uint sum = sums[0] * parameters.summed;
  if (parameters.workgroupSize == 0) {
    result[parameters.word] = sum;
    return;
  }
  uint workgroups = covering(sum, parameters.workgroupSize);
  uint rows = max(1, covering(workgroups, GRID_SIDE));
  result[parameters.word] = min(workgroups, GRID_SIDE);
  result[parameters.word + 1] = min(rows, GRID_SIDE);
  result[parameters.word + 2] = covering(rows, GRID_SIDE);
}
