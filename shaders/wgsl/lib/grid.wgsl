// What every kernel needs: its place in the grid, and a little arithmetic.

const ALL_BITS = 0xffffffffu;

fn divideUp(count: u32, size: u32) -> u32 {
  return (count + size - 1) / size;
}

fn bitLength(word: u32) -> u32 {
  return 32 - countLeadingZeros(word);
}

fn workgroupIndex(id: vec3u) -> u32 {
  return id.x + GRID_SIDE * (id.y + GRID_SIDE * id.z);
}
