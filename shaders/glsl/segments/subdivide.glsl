// Gathers a tile of a bucket, and writes it to the spare arrays in the order of the bucket's parts.
#include "sort/parts/subdividing.glsl"

// Slots past the end repeat the first key of the segment. The values wait in their sources' place.
void gatherKeys(uint segment, bool whole, uint position) {
  UNROLL(j, DIVISION) {
    values[j] = segment + (holdsKey(j) ? (whole ? position + stripe(j) : sourceOf(stripe(j))) : 0);
  }
  UNROLL(j, DIVISION) {
    keys[j] = loadKey(homeKeys, values[j]);
  }
}

void gatherValues(uint segment, bool generate) {
  UNROLL(j, VALUES * DIVISION) {
    values[j] = generate ? values[j] - (1 - LISTED) * segment : loadWord(homeValues, values[j]);
  }
}

void main() {
  local = gl_LocalInvocationIndex;
  uint tile = workgroupIndex();
  if (tile >= state[SUBDIVIDE_JOB + JOB_COUNT]) return;
  uint at = TILE_WORDS * tile;
  uvec4 job = uvec4(tiles[at], tiles[at + 1], tiles[at + 2], tiles[at + 3]);
  joinGroup();
  uint record = job.z * parameters.recordWords;
  uint tree = record + BUCKET_TREE;
  uint column = trees[record + BUCKET_COLUMN];
  uint segment = trees[record + BUCKET_SEGMENT];
  uint start = trees[tree + TREE_START] + job.w;
  tileSize = min(TILE, trees[tree + TREE_SIZE] - job.w);
  clearTree(parameters.parts);
  clearRuns();
  bool whole = column == NO_COLUMN;
  if (!whole) markRuns(job.x, job.y, column, job.w);
  uvec4 line = loadTree(tree, 0, parameters.parts);
  gatherKeys(segment, whole, job.w);

  takeDigits(line);
  rankDigits();
  gatherValues(segment, whole && parameters.generate == 1);
  placeDigits();
  writeRow(tile);
  writeTile(spareKeys, spareValues, start);
}
