// Gathers a tile of a bucket from its runs, and writes it to the spare arrays in the order of the bucket's parts.
// The tile's row gets the end of each part.
#include "sort/parts/partition.glsl"
#include "sort/parts/job.glsl"
#include "sort/parts/runs.glsl"

// The runs lie near the tile's position, so their own need only 16 bits.
void markRuns(uint firstRun, uint endRun, uint column, uint position) {
  for (uint run = firstRun + local; run < endRun; run += WORKGROUP_SIZE) {
    ivec2 ends = ivec2(uvec2(columns[column + run], columns[column + run + 1]) - (position << 16));
    markRun(ends.x >> 16, ends.y >> 16, run * TILE + (ends.x & 0xffff));
  }
}

// Slots past the end read any key. The values wait in their sources' place until the keys are ranked.
void gatherKeys(uint count) {
  UNROLL(j, DIVISION) {
    values[j] = min(sourceOf(stripe(j)), count - 1);
  }
  UNROLL(j, DIVISION) {
    keys[j] = loadKey(homeKeys, values[j]);
  }
}

void gatherValues() {
  UNROLL(j, VALUES * DIVISION) {
    values[j] = loadWord(homeValues, values[j]);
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

void main() {
  local = gl_LocalInvocationIndex;
  uint count = currentJob().count;
  uint tile = workgroupIndex();
  if (tile >= count / TILE + parameters.buckets) return;
  uint at = TILE_WORDS * tile;
  uvec4 job = uvec4(tiles[at], tiles[at + 1], tiles[at + 2], tiles[at + 3]);
  if (job.x >= job.y) return;
  joinGroup();
  uint tree = (job.z + 1) * TREE_WORDS;
  uint start = trees[tree + TREE_START] + job.w;
  tileSize = min(TILE, trees[tree + TREE_SIZE] - job.w);
  clearTree(parameters.parts);
  clearRuns();
  markRuns(job.x, job.y, job.z * (divideUp(count, TILE) + 1), job.w);
  uvec4 line = loadTree(tree, 0, parameters.parts);
  gatherKeys(count);

  takeDigits(line);
  rankDigits();
  gatherValues();
  placeDigits();
  writeRow(tile);
  writeTile(spareKeys, spareValues, start);
}
