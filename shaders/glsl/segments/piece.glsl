// Sorts a piece: consecutive segments that together fit one workgroup.
#include "sort/parts/range.glsl"
#include "segments/parts/rows.glsl"
#include "segments/parts/counted.glsl"
#include "segments/parts/several.glsl"

// In a vote, above the number of heads: some 32 slots have none.
const uint HAS_LONGER = 0x10000;

void loadValues() {
  if (VALUES == 0) return;
  Slice source = sliceFrom(homeValues, rangeStart + local, 4);
  UNROLL(j, DIVISION) {
    if (parameters.generate == 1) {
      values[j] = LISTED == 1 ? rangeStart + slot(j) : slot(j) % parameters.rowLength;
    } else {
      values[j] = holdsKey(j) ? loadWord(source, j * WORKGROUP_SIZE) : 0;
    }
  }
}

void main() {
  local = gl_LocalInvocationIndex;
  uint piece = workgroupIndex();
  if (LISTED == 1) {
    if (piece >= state[PIECE_JOB + JOB_COUNT]) return;
    rangeStart = pieces[2 * piece];
    rangeSize = pieces[2 * piece + 1];
  } else {
    uint rows = CAPACITY / parameters.rowLength;
    if (piece >= divideUp(rowCount(), rows)) return;
    rangeStart = piece * rows * parameters.rowLength;
    rangeSize = min(rows, rowCount() - piece * rows) * parameters.rowLength;
  }
  joinGroup();
  uvec2 keys[DIVISION];
  UNROLL(j, DIVISION) {
    keys[j] = loadKey(KEEP == 1 ? givenKeys : homeKeys, rangeStart + min(slot(j), rangeSize - 1));
  }
  loadValues();
  loadHeads();
  if (SORTS == 1) {
    clearWords();
    clearBins();
  }
  // Others overwrite what this invocation has read.
  bufferBarrier();

  if (SORTS == 1) {
    headsBefore = sumBefore(bitCount(ownHeads), BINS);
    uint longer = (ownHeads | ownPadding()) == 0 ? HAS_LONGER : 0;
    uint shown = vote(longer | (local == WORKGROUP_SIZE - 1 ? headsBefore : 0));
    lastSegment = shown % HAS_LONGER - 1;
    if (COUNTS == 0 || shown >= HAS_LONGER) {
      dropsKeys = KEEP == 1;
      if (dropsKeys) storeOwnKeys(keys);
      sortSegments(keys);
      moveHome();
      return;
    }
  }
  if (COUNTS == 1) sortByCounting(keys);
}
