// Writes a tree: a rule that gives every key one of `digits` digits, in order and about evenly. It is a straight line
// where that spreads the sample well, and else a search among splitters, which suits any keys.
#include sort/parts/samples

// The complemented least and the greatest of the samples' high words, then of what the window shows of them, and
// whether the line crowds a digit.
var<workgroup> findings: array<atomic<u32>, 5>;
var<workgroup> toSort: u32;

fn rangeOf(words: array<u32, DIVISION>, at: u32) -> vec2u {
  var most = vec2u();
  #unroll j DIVISION
  if (slot(j) < sampleCount) {
    most = max(most, vec2u(~words[j], words[j]));
  }
  #end
  atomicMax(&findings[at], most.x);
  atomicMax(&findings[at + 1], most.y);
  workgroupBarrier();
  return vec2u(~atomicLoad(&findings[at]), atomicLoad(&findings[at + 1]));
}

// Returns the number of samples to sort: none if the line gives no digit more than `fullest` of them.
fn fitLine(tree: u32, digits: u32, fullest: u32) -> u32 {
  workgroupBarrier();
  for (var digit = local; digit < digits; digit += WORKGROUP_SIZE) {
    poke(digit, 0);
  }
  var seen: array<u32, DIVISION>;
  var highWords = vec2u();
  #if WIDE
  #unroll j DIVISION
  seen[j] = samples[j].y;
  #end
  highWords = rangeOf(seen, 0);
  #end
  #unroll j DIVISION
  seen[j] = seenThrough(windowOver(highWords.x, highWords.y), samples[j]);
  #end
  let range = rangeOf(seen, 2);

  let span = range.y - range.x;
  let shift = max(bitLength(span), 16) - 16;
  let scale = ((digits << LINE_BITS) - 1) / max(span >> shift, 1);
  #unroll j DIVISION
  let digit = (((seen[j] - range.x) >> shift) * scale) >> LINE_BITS;
  if (slot(j) < sampleCount && atomicAdd(&memory[digit], 1) == fullest) {
    atomicOr(&findings[4], 1);
  }
  #end
  workgroupBarrier();

  let fits = atomicLoad(&findings[4]) == 0;
  if (local == 0) {
    let words = array(highWords.x, highWords.y, range.x, span, shift, select(0, scale, fits));
    #unroll i 6
    trees[tree + TREE_WINDOW + i] = words[i];
    #end
    toSort = select(sampleCount, 0, fits);
  }
  return workgroupUniformLoad(&toSort);
}

// The digit's least key. Keys that equal it get the digit from this tile on.
fn writeSplitter(tree: u32, digit: u32, key: vec2u, tile: u32) {
  trees[tree + TREE_TILES + digit] = tile;
  trees[tree + TREE_KEYS + digit] = key.x;
  #if WIDE
  trees[tree + TREE_KEYS + RADIX + digit] = key.y;
  #end
}
