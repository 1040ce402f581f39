// What every kernel needs: its place in the grid, and a little arithmetic.

const ALL_BITS = 0xffffffffu;

fn divideUp(count: u32, size: u32) -> u32 {
  return (count + size - 1) / size;
}

// By the exponent, since Dawn counts leading zeros in twenty instructions. With its second bit clear, no word rounds up
// to the next power of two.
fn bitLength(word: u32) -> u32 {
  return max(bitcast<u32>(f32(word & ~(word >> 1))) >> 23, 126) - 126;
}

fn workgroupIndex(id: vec3u) -> u32 {
  return id.x + GRID_SIDE * (id.y + GRID_SIDE * id.z);
}
