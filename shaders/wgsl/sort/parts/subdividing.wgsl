// The second partition: it gathers a tile from runs, and writes it to the spare arrays, with a row of its parts.
#include sort/parts/partition
#include sort/parts/runs

fn store(i: u32, key: StoredKey, value: u32) {
  spareKeys[i] = key;
  #if VALUES
  spareValues[i] = value;
  #end
}

// The runs lie near the tile's position, so their own need only 16 bits.
fn markRuns(firstRun: u32, endRun: u32, column: u32, position: u32) {
  for (var run = firstRun + local; run < endRun; run += WORKGROUP_SIZE) {
    let ends = vec2i(vec2u(columns[column + run], columns[column + run + 1]) - (position << 16));
    markRun(ends.x >> 16, ends.y >> 16, run * TILE + u32(ends.x & 0xffff));
  }
}

fn writeRow(tile: u32) {
  #unroll i OWN_DIGITS
  let part = local * OWN_DIGITS + i;
  if (part < parameters.parts) {
    rows[tile * parameters.parts + part] = min(spans[i].y, tileSize);
  }
  #end
}
