// Finds each offset by a binary search of one tile of keys. The work is cut after every tile of keys and before every
// TILE offsets, and a workgroup takes the piece after one cut. So neither full nor empty ranges make a piece long.
#include lib/count
#include lib/stored

// With fewer offsets than this, searching the keys where they lie costs less than reading them all.
const DENSE = TILE / 128 + 1;

var<workgroup> bounds: array<atomic<u32>, 2>;

// The offsets from `first` to before `end` all lie in this tile.
struct Piece {
  tile: u32,
  first: u32,
  end: u32,
}

// The number in a key's bits, or ALL_BITS if it is larger.
fn rangeOf(i: u32) -> u32 {
  let key = vec2u(keys[i]) & vec2u(parameters.maskLow, parameters.maskHigh);
  let shift = parameters.shift % 32;
  if (WIDE == 0) {
    return key.x >> shift;
  }
  let joined = select(ALL_BITS, (key.x >> shift) | ((key.y << 1) << (31 - shift)), (key.y >> shift) == 0);
  return select(joined, key.y >> shift, parameters.shift >= 32);
}

// How many offsets lie in the tiles up to this one. The first tile that is not full has all that are left.
fn offsetsUpTo(tile: u32) -> u32 {
  if (tile >= currentCount() / TILE) {
    return parameters.rangeCount + 1;
  }
  return min(rangeOf(tile * TILE + TILE - 1), parameters.rangeCount) + 1;
}

fn tileOf(range: u32) -> u32 {
  var tile = 0u;
  for (var bit = (1u << bitLength(currentCount() / TILE)) / 2; bit > 0; bit /= 2) {
    tile += select(0, bit, offsetsUpTo(tile + bit - 1) <= range);
  }
  return tile;
}

// The first and the end of the offsets that `tileOf` sends to this tile, with an invocation for each of its steps.
// Sorted keys need only the two nearest. With all, keys out of order still leave no offset unwritten.
fn offsetsIn(tile: u32, local: u32) -> vec2u {
  if (local == 0) {
    atomicStore(&bounds[1], ALL_BITS);
  }
  workgroupBarrier();
  if (local < 32) {
    let bit = 1u << local;
    let bound = offsetsUpTo((tile & ~bit) | (bit - 1));
    if ((tile & bit) != 0) {
      atomicMax(&bounds[0], bound);
    } else {
      atomicMin(&bounds[1], bound);
    }
  }
  workgroupBarrier();
  return vec2u(atomicLoad(&bounds[0]), atomicLoad(&bounds[1]));
}

// The pieces that start at a multiple of TILE come first, as they must search for their tile.
fn pieceAt(index: u32, local: u32) -> Piece {
  let cuts = parameters.rangeCount / TILE + 1;
  var tile = index - cuts + 1;
  if (index < cuts) {
    tile = tileOf(index * TILE);
  }
  let span = offsetsIn(tile, local);
  let first = select(span.x, index * TILE, index < cuts);
  return Piece(tile, first, min(span.y, select(divideUp(first, TILE), index + 1, index < cuts) * TILE));
}

fn loadTile(start: u32, size: u32, local: u32) {
  var loaded: array<u32, DIVISION>;
  // With no branch around them, all loads are in flight at once.
  #unroll j DIVISION
  loaded[j] = rangeOf(start + min(local + j * WORKGROUP_SIZE, size - 1));
  #end
  #unroll j DIVISION
  ranges[min(local, WORKGROUP_SIZE - 1) + j * WORKGROUP_SIZE] = loaded[j];
  #end
}

// How many of the tile's keys lie before the range.
fn belowInLoaded(range: u32, size: u32) -> u32 {
  var low = 0u;
  #unroll step 16
  if ((TILE >> step) > 0) {
    let i = min(low + (TILE >> step) / 2, size - 1);
    low = select(low, i + 1, ranges[i] < range);
  }
  #end
  return low;
}

// Each step waits for memory, so it tries several places at once.
fn belowInPlace(range: u32, start: u32, size: u32) -> u32 {
  var low = 0u;
  for (var left = size; left > 0; left /= WAYS) {
    let stride = left / WAYS + 1;
    var passed = 0u;
    #unroll i WAYS
    if (i > 0) {
      passed += u32(rangeOf(start + min(low + i * stride, size) - 1) < range);
    }
    #end
    low = min(low + passed * stride, size);
  }
  return low;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let piece = pieceAt(workgroupIndex(id), local);
  let start = piece.tile * TILE;
  let size = min(currentCount() - start, TILE);
  let loaded = piece.first + DENSE <= piece.end && size > 0;
  if (loaded) {
    loadTile(start, size, local);
  }
  workgroupBarrier();
  for (var range = piece.first + local; range < piece.end; range += WORKGROUP_SIZE) {
    if (loaded) {
      offsets[range] = start + belowInLoaded(range, size);
    } else {
      offsets[range] = start + belowInPlace(range, start, size);
    }
  }
}
