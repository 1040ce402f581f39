// Gathers a range that `pack` made, with one run from each tile of its bucket, and sorts it into its place.
#include "sort/parts/range.glsl"
#include "sort/parts/runs.glsl"

// The keys in the parts before `parts.x` and before `parts.y`, summed over the first `tileCount` tiles.
uvec2 keysBefore(uvec2 parts, uint firstRow, uint tileCount) {
  if (tileCount == 0) return uvec2(0);
  uint row = firstRow + (tileCount - 1) * parameters.parts - 1;
  return uvec2(parts.x == 0 ? 0 : rows[row + parts.x], rows[row + parts.y]);
}

void markRuns(uint at) {
  rangeStart = ranges[at];
  rangeSize = ranges[at + 1];
  uint bucketStart = ranges[at + 2];
  uint skip = ranges[at + 3];
  // `merge` needs the keys of a part that takes several ranges.
  dropsKeys = KEEP == 1 && skip == 0 && rangeSize < CAPACITY;
  uvec2 parts = uvec2(ranges[at + 4], ranges[at + 5]);
  uint firstRow = ranges[at + 6];
  uint tileCount = ranges[at + 7];
  clearRuns();
  for (uint tile = local; tile < tileCount; tile += WORKGROUP_SIZE) {
    uvec2 from = keysBefore(parts, firstRow, tile);
    uvec2 to = keysBefore(parts, firstRow, tile + 1);
    markRun(int(from.y - from.x - skip), int(to.y - to.x - skip), bucketStart + tile * parameters.tile + to.x - from.x);
  }
  barrier();
}

// Slots past the end repeat the first key.
void gatherRange(out uvec2 keys[DIVISION]) {
  uint first = memory[0];
  UNROLL(j, DIVISION) {
    values[j] = mix(first, sourceOf(slot(j)), holdsKey(j));
  }
  UNROLL(j, DIVISION) {
    keys[j] = loadKey(spareKeys, values[j]);
    values[j] = VALUES == 1 ? loadWord(spareValues, values[j]) : 0;
  }
}

void main() {
  local = gl_LocalInvocationIndex;
  if (workgroupIndex() >= state[FINISH_JOB + JOB_COUNT]) return;
  clearWords();
  markRuns(RANGE_WORDS * workgroupIndex());
  uvec2 keys[DIVISION];
  gatherRange(keys);
  barrier();
  clearBins();

  if (WIDE == 1) storeOwnKeys(keys);
  measureKeys(keys);
  if (WIDE == 0 && !wordsSuffice) storeOwnKeys(keys);
  sortWords(spreadLevels());
  moveHome();
}
