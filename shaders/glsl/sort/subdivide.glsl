// Gathers a tile of a bucket from its runs, and writes it to the spare arrays in the order of the bucket's parts.
// The tile's row gets the end of each part.
#include "sort/parts/subdividing.glsl"
#include "sort/parts/job.glsl"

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
