// Writes a tree: a rule that gives every key one of `digits` digits, in order and about evenly. It is a straight line
// where that spreads the sample well, and else a search among splitters, which suits any keys.
#include "sort/parts/samples.glsl"

// The complemented least and the greatest of the samples' high words, then of what the window shows of them, and
// whether the line crowds a digit.
shared uint findings[5];

void clearFindings() {
  if (local < 5) {
    findings[local] = 0;
  }
}

uvec2 rangeOf(uint words[DIVISION], uint at) {
  uvec2 most = uvec2(0);
  UNROLL(j, DIVISION) {
    if (slot(j) < sampleCount) most = max(most, uvec2(~words[j], words[j]));
  }
  atomicMax(findings[at], most.x);
  atomicMax(findings[at + 1], most.y);
  barrier();
  return uvec2(~findings[at], findings[at + 1]);
}

// Whether the line gives no digit more than `fullest` samples.
bool fitLine(uint tree, uint digits, uint fullest) {
  barrier();
  for (uint digit = local; digit < digits; digit += WORKGROUP_SIZE) {
    memory[digit] = 0;
  }
  uint seen[DIVISION];
  UNROLL(j, DIVISION) {
    seen[j] = samples[j].y;
  }
  uvec2 highWords = WIDE == 1 ? rangeOf(seen, 0) : uvec2(0);
  UNROLL(j, DIVISION) {
    seen[j] = seenThrough(windowOver(highWords.x, highWords.y), samples[j]);
  }
  uvec2 range = rangeOf(seen, 2);

  uint span = range.y - range.x;
  uint shift = max(bitLength(span), 16) - 16;
  uint scale = ((digits << LINE_BITS) - 1) / max(span >> shift, 1);
  UNROLL(j, DIVISION) {
    uint digit = ((seen[j] - range.x) >> shift) * scale >> LINE_BITS;
    if (slot(j) < sampleCount && atomicAdd(memory[digit], 1) == fullest) {
      atomicOr(findings[4], 1);
    }
  }
  barrier();

  bool fits = findings[4] == 0;
  if (local == 0) {
    trees[tree + TREE_WINDOW] = highWords.x;
    trees[tree + TREE_WINDOW + 1] = highWords.y;
    trees[tree + TREE_LINE] = range.x;
    trees[tree + TREE_LINE + 1] = span;
    trees[tree + TREE_LINE + 2] = shift;
    trees[tree + TREE_LINE + 3] = fits ? scale : 0;
  }
  return fits;
}

// The digit's least key. Keys that equal it get the digit from this tile on.
void writeSplitter(uint tree, uint digit, uvec2 key, uint tile) {
  trees[tree + TREE_TILES + digit] = tile;
  trees[tree + TREE_KEYS + digit] = key.x;
  if (WIDE == 1) trees[tree + TREE_KEYS + RADIX + digit] = key.y;
}
