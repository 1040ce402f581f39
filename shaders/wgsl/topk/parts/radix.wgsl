// A radix select. Each pass tallies one more digit of the keys in a bin, and narrows the bin to the digit that holds
// the k-th key. The result is all keys before the bin, and the first `wanted` in it.
#include lib/raking
#include topk/parts/candidates

const TILE = WORKGROUP_SIZE * SHARE;
const PASSES = 4u << WIDE;

// The digit, the keys of the bin before it, and whether the wanted keys end with it.
var<workgroup> choice: vec3u;
var<workgroup> total: atomic<u32>;

// The bin holds the ordered keys whose `known` bits are `prefix`.
var<private> known: vec2u;
var<private> prefix: vec2u;
var<private> wanted: u32;

fn inBin(j: u32) -> bool {
  return holdsKey(j) & all((keys[j] & known) == prefix);
}

fn beforeBin(j: u32) -> bool {
  return holdsKey(j) & below(keys[j] & known, prefix);
}

fn shiftOf(round: u32) -> u32 {
  return 8 * (PASSES - 1 - round);
}

fn tally(round: u32, start: u32, end: u32) {
  for (var digit = local; digit < RADIX; digit += WORKGROUP_SIZE) {
    poke(digit, 0);
  }
  workgroupBarrier();
  let shift = shiftOf(round);
  for (var first = start; first < end; first += TILE) {
    loadShare(first + local, WORKGROUP_SIZE, end);
    #unroll j SHARE
    if (inBin(j)) {
      atomicAdd(&memory[(select(keys[j].x, keys[j].y, (WIDE == 1) & (shift >= 32)) >> (shift & 31)) % RADIX], 1);
    }
    #end
  }
  workgroupBarrier();
}

// By the tallies in `memory`. Returns the digit, and whether all keys of the new bin are wanted.
fn narrow(round: u32) -> vec2u {
  var counts: array<u32, OWN_DIGITS>;
  var sum = 0u;
  #unroll i OWN_DIGITS
  counts[i] = select(0, peek((local * OWN_DIGITS + i) % RADIX), local * OWN_DIGITS < RADIX);
  sum += counts[i];
  #end
  sum = sumBefore(sum, RAKING);
  #unroll i OWN_DIGITS
  if ((sum < wanted) & (sum + counts[i] >= wanted)) {
    choice = vec3u(local * OWN_DIGITS + i, sum, u32(sum + counts[i] == wanted));
  }
  sum += counts[i];
  #end
  let chosen = workgroupUniformLoad(&choice);
  let shift = shiftOf(round);
  let lowest = vec2u(u32(shift < 32), u32(shift >= 32)) << vec2u(shift & 31);
  known |= lowest * (RADIX - 1);
  prefix |= lowest * chosen.x;
  wanted -= chosen.y;
  return chosen.xz;
}

// Writes the result in its old order. `earlier` counts the candidates before `start` that are before the bin, and in it.
fn collect(start: u32, end: u32, earlier: vec2u) {
  var passed = earlier;
  for (var first = start; first < end; first += TILE) {
    loadShare(first + local * SHARE, 1, end);
    var own = 0u;
    #unroll j SHARE
    own += u32(beforeBin(j)) + (u32(inBin(j)) << 16);
    #end
    let before = sumBefore(own, RAKING);
    if (local == WORKGROUP_SIZE - 1) {
      atomicStore(&total, before + own);
    }
    var counted = passed + vec2u(before & 0xffff, before >> 16);
    #unroll j SHARE
    if (beforeBin(j) | (inBin(j) & (counted.y < wanted))) {
      let place = row * parameters.k + counted.x + min(counted.y, wanted);
      keysOut[place] = stored(keyAt(row * rowSize + positions[j]));
      positionsOut[place] = positions[j];
    }
    counted += vec2u(u32(beforeBin(j)), u32(inBin(j)));
    #end
    workgroupBarrier();
    passed += vec2u(atomicLoad(&total) & 0xffff, atomicLoad(&total) >> 16);
  }
}
