// The keys of a row that are still in the running, in their old order: all of them, those of the GROUPED groups, or
// those that heats have LISTED. `chosen` holds the numbers of the groups, or the positions of the listed keys.
#include lib/memory
#include topk/parts/level

const TILE = WORKGROUP_SIZE * DIVISION;

var<private> row: u32;
// The keys in a row of `keysIn`.
var<private> rowSize: u32;
var<private> candidateCount: u32;
// The ordered keys of an invocation's slots. Padding comes last by its key and by its place, so it displaces none.
var<private> keys: array<vec2u, DIVISION>;

fn placeOf(candidate: u32) -> u32 {
  #if GROUPED
  let shift = parameters.groupShift;
  return (chosen[row * parameters.k + (candidate >> shift)] << shift) | (candidate & ((1u << shift) - 1));
  #else
  return candidate;
  #end
}

// Counts whole groups, and is uniform.
fn mostCandidates() -> u32 {
  let all = select(levelLength(), parameters.listed, LISTED == 1);
  return select(all, min(parameters.k, groupCount()) << parameters.groupShift, GROUPED == 1);
}

fn findCandidates() {
  rowSize = select(levelLength(), parameters.listed, LISTED == 1);
  let most = mostCandidates();
  let last = placeOf(most - 1);
  candidateCount = most - (last - min(last, rowSize - 1));
}

fn loadTile(tile: u32) {
  let first = min(tile * TILE, candidateCount - 1);
  let size = select(0, candidateCount - first, tile * TILE == first);
  #unroll j DIVISION
  keys[j] = keyAt(row * rowSize + placeOf(first + min(slot(j), candidateCount - 1 - first)));
  #end
  #unroll j DIVISION
  keys[j] = select(vec2u(ALL_BITS, ALL_BITS * WIDE), ordered(keys[j]), slot(j) < size);
  #end
}

// Only a heat passes padding on.
fn passOn(candidate: u32, to: u32) {
  let place = placeOf(min(candidate, candidateCount - 1));
  let key = keyAt(row * rowSize + place);
  #if LISTED
  positionsOut[to] = chosen[row * rowSize + place];
  #else
  positionsOut[to] = place;
  #end
  keysOut[to] = stored(select(unordered(vec2u(ALL_BITS)), key, candidate < candidateCount));
}
