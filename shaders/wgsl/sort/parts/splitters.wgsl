// Writes a tree: a rule that gives every key one of `digits` digits, in order and about evenly. It is a straight line
// where that spreads the sample well, and else a search among splitters, which suits any keys.
#include sort/parts/samples

// The complemented least sample, the greatest, and whether the line crowds a digit.
var<workgroup> findings: array<atomic<u32>, 3>;
var<workgroup> toSort: u32;

// Returns the number of samples to sort: none if the line gives no digit more than `fullest` of them.
fn fitLine(tree: u32, digits: u32, fullest: u32) -> u32 {
  var fits = false;
  #if WIDE
  #else
  workgroupBarrier();
  for (var digit = local; digit < digits; digit += WORKGROUP_SIZE) {
    poke(digit, 0);
  }
  var most = vec2u();
  #unroll j DIVISION
  most = max(most, vec2u(~samples[j].x, samples[j].x));
  #end
  atomicMax(&findings[0], most.x);
  atomicMax(&findings[1], most.y);
  workgroupBarrier();

  let low = ~atomicLoad(&findings[0]);
  let span = atomicLoad(&findings[1]) - low;
  let shift = max(bitLength(span), 16) - 16;
  let scale = ((digits << LINE_BITS) - 1) / max(span >> shift, 1);
  #unroll j DIVISION
  let digit = (((samples[j].x - low) >> shift) * scale) >> LINE_BITS;
  if (slot(j) < sampleCount && atomicAdd(&memory[digit], 1) == fullest) {
    atomicOr(&findings[2], 1);
  }
  #end
  workgroupBarrier();

  fits = atomicLoad(&findings[2]) == 0;
  if (local < 4) {
    trees[tree + TREE_LINE + local] = vec4u(low, span, shift, select(0, scale, fits))[local];
  }
  #end
  if (local == 0) {
    toSort = select(sampleCount, 0, fits);
  }
  return workgroupUniformLoad(&toSort);
}

// The first digit to the right of a node. The root is node 1, and its children are 2 and 3.
fn digitOf(node: u32) -> u32 {
  return ((2 * node + 1) << (8 - bitLength(node))) - RADIX;
}

fn splitterOf(digit: u32, digits: u32) -> vec2u {
  if (digit >= digits) {
    return vec2u(ALL_BITS);
  }
  return sampleAt(digit * sampleCount / digits);
}

// Keys that equal a splitter go to its right from a given tile on. Where it repeats the one before, none do, which
// leaves those keys a digit of their own.
fn writeSplitters(tree: u32, digits: u32, count: u32) {
  sortSamples(count);
  for (var node = local + 1; node < RADIX; node += WORKGROUP_SIZE) {
    let digit = digitOf(node);
    let key = splitterOf(digit, digits);
    let closed = digit > 1 && digit < digits && all(key == splitterOf(digit - 1, digits));
    trees[tree + TREE_TILES + node] = select(0, ALL_BITS, closed);
    trees[tree + TREE_KEYS + node] = key.x;
    #if WIDE
    trees[tree + TREE_KEYS + RADIX + node] = key.y;
    #end
  }
}
