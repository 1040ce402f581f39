// Sorts a piece: consecutive segments that together fit one workgroup.
#include sort/parts/range
#include segments/parts/rows
#include segments/parts/counted
#include segments/parts/several

// In a vote, above the number of heads: some 32 slots have none.
const HAS_LONGER = 0x10000u;

// Slots past the end repeat the last.
fn loadPiece() -> array<vec2u, DIVISION> {
  var keys: array<vec2u, DIVISION>;
  #unroll j DIVISION
  values[j] = rangeStart + min(slot(j), rangeSize - 1);
  #if KEEP
  keys[j] = vec2u(givenKeys[values[j]]);
  #else
  keys[j] = vec2u(homeKeys[values[j]]);
  #end
  #end
  #if VALUES
  if (parameters.generate == 0) {
    #unroll j DIVISION
    values[j] = homeValues[values[j]];
    #end
  } else if (LISTED == 0) {
    #unroll j DIVISION
    values[j] = slot(j) % parameters.rowLength;
    #end
  }
  #end
  return keys;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, sg: SgBuiltins) {
  local = sg.local_index;
  let piece = workgroupIndex(id);
  #if LISTED
  if (piece >= stateWord(PIECE_JOB + JOB_COUNT)) {
    return;
  }
  rangeStart = pieces[2 * piece];
  rangeSize = pieces[2 * piece + 1];
  #else
  let rows = CAPACITY / parameters.rowLength;
  if (piece >= divideUp(rowCount(), rows)) {
    return;
  }
  rangeStart = piece * rows * parameters.rowLength;
  rangeSize = min(rows, rowCount() - piece * rows) * parameters.rowLength;
  #end
  loadHeads();
  let keys = loadPiece();
  #if SORTS
  // The heads are counted while the keys arrive.
  headsBefore = sumBefore(countOneBits(ownHeads), BINS);
  let longer = select(0, HAS_LONGER, (ownHeads | ownPadding()) == 0);
  let shown = vote(longer | select(0, headsBefore, local == WORKGROUP_SIZE - 1));
  #end
  // Others overwrite what this invocation has read.
  storageBarrier();

  #if SORTS
  if (COUNTS == 0 || shown >= HAS_LONGER) {
    #if KEEP
    dropsKeys = true;
    storeOwnKeys(keys);
    #end
    moveHome(sortSegments(keys, shown % HAS_LONGER - 1, sg));
    return;
  }
  #end
  #if COUNTS
  sortByCounting(keys);
  #end
}
