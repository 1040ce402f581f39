// The keys of a row that are still in the running, in their old order: all of them, or those of the chosen groups.
#include topk/parts/level

var<private> row: u32;
// `levelLength`, once: a call for each key makes compilers slow.
var<private> rowSize: u32;
// The ordered keys of an invocation's share, and their positions in the row. One that lies past the end holds no key.
var<private> keys: array<vec2u, SHARE>;
var<private> positions: array<u32, SHARE>;

fn candidateCount() -> u32 {
  return select(levelLength(), min(parameters.k, groupCount()) << parameters.groupShift, GROUPED == 1);
}

fn holdsKey(j: u32) -> bool {
  return positions[j] < rowSize;
}

// Every `apart`-th candidate from `first`, up to `end`.
fn loadShare(first: u32, apart: u32, end: u32) {
  #unroll j SHARE
  var position = min(first + j * apart, end - 1);
  #if GROUPED
  let shift = parameters.groupShift;
  position = (groups[row * parameters.k + (position >> shift)] << shift) | (position & ((1u << shift) - 1));
  #end
  positions[j] = select(ALL_BITS, position, first + j * apart < end);
  #end
  #unroll j SHARE
  keys[j] = ordered(keyAt(row * rowSize + min(positions[j], rowSize - 1)));
  #end
}
