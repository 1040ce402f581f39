// The second partition: it gathers a tile from runs, and writes it to the spare arrays, with a row of its parts.
#include "sort/parts/partition.glsl"
#include "sort/parts/runs.glsl"

// The runs lie near the tile's position, so their own need only 16 bits.
void markRuns(uint firstRun, uint endRun, uint column, uint position) {
  for (uint run = firstRun + local; run < endRun; run += WORKGROUP_SIZE) {
    ivec2 ends = ivec2(uvec2(columns[column + run], columns[column + run + 1]) - (position << 16));
    markRun(ends.x >> 16, ends.y >> 16, run * TILE + (ends.x & 0xffff));
  }
}

void writeRow(uint tile) {
  UNROLL(i, OWN_DIGITS) {
    uint part = local * OWN_DIGITS + i;
    if (part < parameters.parts) {
      rows[tile * parameters.parts + part] = min(spans[i].y, tileSize);
    }
  }
}
