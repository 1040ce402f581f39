// Sorts a piece: consecutive segments that together fit one workgroup.
#include "sort/parts/range.glsl"
#include "segments/parts/rows.glsl"
#include "segments/parts/counted.glsl"
#include "segments/parts/several.glsl"

// In a vote, above the number of heads: some 32 slots have none.
const uint HAS_LONGER = 0x10000;

// Slots past the end repeat the last.
void loadPiece(out uvec2 keys[DIVISION]) {
  UNROLL(j, DIVISION) {
    values[j] = rangeStart + min(slot(j), rangeSize - 1);
    keys[j] = loadKey(KEEP == 1 ? givenKeys : homeKeys, values[j]);
  }
  if (VALUES == 1 && parameters.generate == 0) {
    UNROLL(j, DIVISION) {
      values[j] = loadWord(homeValues, values[j]);
    }
  } else if (LISTED == 0) {
    UNROLL(j, DIVISION) {
      values[j] = slot(j) % parameters.rowLength;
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
  loadHeads();
  uvec2 keys[DIVISION];
  loadPiece(keys);
  // The heads are counted while the keys arrive.
  uint shown = 0;
  if (SORTS == 1) {
    clearWords();
    clearBins();
    headsBefore = sumBefore(bitCount(ownHeads), BINS);
    uint longer = (ownHeads | ownPadding()) == 0 ? HAS_LONGER : 0;
    shown = vote(longer | (local == WORKGROUP_SIZE - 1 ? headsBefore : 0));
  }
  // Others overwrite what this invocation has read.
  bufferBarrier();

  if (SORTS == 1 && (COUNTS == 0 || shown >= HAS_LONGER)) {
    lastSegment = shown % HAS_LONGER - 1;
    dropsKeys = KEEP == 1;
    if (dropsKeys) storeOwnKeys(keys);
    sortSegments(keys);
    moveHome();
  } else if (COUNTS == 1) {
    sortByCounting(keys);
  }
}
