// Writes the total to a word of the caller's, or with a `workgroupSize` the grid that covers it.

// A total may be so large that adding to it would wrap.
fn covering(count: u32, size: u32) -> u32 {
  return count / size + min(count % size, 1);
}

@compute @workgroup_size(1)
fn main() {
  let sum = sums[0] * parameters.summed;
  if (parameters.workgroupSize == 0) {
    result[parameters.word] = sum;
    return;
  }
  let workgroups = covering(sum, parameters.workgroupSize);
  let rows = max(1, covering(workgroups, GRID_SIDE));
  result[parameters.word] = min(workgroups, GRID_SIDE);
  result[parameters.word + 1] = min(rows, GRID_SIDE);
  result[parameters.word + 2] = covering(rows, GRID_SIDE);
}
