// A radix select. Each pass tallies one more digit of the keys in a bin, and narrows the bin to the digit that holds
// the k-th key. The result is all keys before the bin, and the first `wanted` in it.
#include lib/raking
#include topk/parts/candidates

const PASSES = 4u << WIDE;
// A word for each run of DIVISION candidates: a bit for each that is before the bin, and 16 higher, for each in it.
// Whatever reads tallies or marks leaves them clear again.
const MARKS = MEMORY_WORDS - WORKGROUP_SIZE;

// The digit, the keys of the bin before it, and whether the wanted keys end with it.
var<workgroup> choice: vec3u;
var<workgroup> total: atomic<u32>;

// The bin holds the ordered keys whose `known` bits are `prefix`.
var<private> known: vec2u;
var<private> prefix: vec2u;
var<private> wanted: u32;

fn shiftOf(round: u32) -> u32 {
  return 8 * (PASSES - 1 - round);
}

fn tally(round: u32) {
  let shift = shiftOf(round);
  #unroll j DIVISION
  if (all((keys[j] & known) == prefix)) {
    atomicAdd(&memory[(select(keys[j].x, keys[j].y, (WIDE == 1) & (shift >= 32)) >> (shift & 31)) % RADIX], 1);
  }
  #end
}

// By the tallies in `memory`. Returns the digit, and whether all keys of the new bin are wanted.
fn narrow(round: u32) -> vec2u {
  workgroupBarrier();
  var counts: array<u32, OWN_DIGITS>;
  var sum = 0u;
  #unroll i OWN_DIGITS
  counts[i] = 0;
  if (local * OWN_DIGITS < RADIX) {
    counts[i] = atomicExchange(&memory[(local * OWN_DIGITS + i) % RADIX], 0);
  }
  sum += counts[i];
  #end
  sum = sumBefore(sum, RAKING);
  #unroll i OWN_DIGITS
  if ((sum < wanted) & (sum + counts[i] >= wanted)) {
    choice = vec3u(local * OWN_DIGITS + i, sum, u32(sum + counts[i] == wanted));
  }
  sum += counts[i];
  #end
  let found = workgroupUniformLoad(&choice);
  let shift = shiftOf(round);
  let lowest = vec2u(u32(shift < 32), WIDE * u32(shift >= 32)) << vec2u(shift & 31);
  known |= lowest * (RADIX - 1);
  prefix |= lowest * found.x;
  wanted -= found.y;
  return found.xz;
}

// Writes the loaded tile's part of the result, which starts at `start`, in its old order. `passed` counts the candidates
// before the tile that are before the bin, and in it. `total` gets the tile's own two counts.
fn collect(tile: u32, start: u32, passed: vec2u) {
  #unroll j DIVISION
  if (!below(prefix, keys[j] & known)) {
    let mark = select(1u, 0x10000u, all((keys[j] & known) == prefix)) << (local % DIVISION);
    atomicOr(&memory[MARKS + slot(j) / DIVISION], mark);
  }
  #end
  workgroupBarrier();
  let marks = atomicExchange(&memory[MARKS + slot(0)], 0);
  let own = countOneBits(marks & 0xffff) + (countOneBits(marks >> 16) << 16);
  let before = sumBefore(own, RAKING);
  if (local == WORKGROUP_SIZE - 1) {
    atomicStore(&total, before + own);
  }
  var counted = passed + vec2u(before & 0xffff, before >> 16);
  for (var left = (marks | (marks >> 16)) & 0xffff; left != 0; left &= left - 1) {
    let i = countOneBits(~left & (left - 1));
    let isBefore = (marks >> i) & 1;
    if ((isBefore == 1) | (counted.y < wanted)) {
      passOn(tile * TILE + local * DIVISION + i, start + counted.x + min(counted.y, wanted));
    }
    counted += vec2u(isBefore, 1 - isBefore);
  }
}
