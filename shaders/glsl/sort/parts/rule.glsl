// Writes the tree that divides a bucket into parts. Where no line fits, it sorts the sample.
#include "sort/parts/splitters.glsl"
#include "sort/parts/column.glsl"

uvec2 four[4];

void order(uint a, uint b) {
  bvec2 swaps = bvec2(below(four[b], four[a]));
  uvec2 first = mix(four[a], four[b], swaps);
  four[b] = mix(four[b], four[a], swaps);
  four[a] = first;
}

// The places ascend. Those past the end count as the largest key, so they need not exist.
void sortFour(uvec4 places) {
  UNROLL(i, 4) {
    four[i] = places[i] < sampleCount ? sampleAt(places[i]) : uvec2(ALL_BITS);
  }
  order(0, 1);
  order(2, 3);
  order(0, 2);
  order(1, 3);
  order(1, 2);
  UNROLL(i, 4) {
    if (places[i] < sampleCount) setSample(places[i], four[i]);
  }
}

// A bitonic network in which every comparison ascends, two steps at a time. A step that is left over is paired with
// the one before, which changes nothing the second time.
void sortSamples() {
  laySamples();
  uint levels = max(bitLength(sampleCount - 1), 2);
  for (uint level = 2; level <= levels; level++) {
    for (uint done = 0; done < level; done += 2) {
      uint apart = max((1u << level) >> (done + 2), 1);
      UNROLL(j, FOURS) {
        if (slot(j) < 1u << (levels - 2)) {
          uvec2 low = slot(j) + 3 * (slot(j) & -apart) + uvec2(0, apart);
          sortFour(uvec4(low, done == 0 ? low.yx ^ (4 * apart - 1) : low + 2 * apart));
        }
      }
      barrier();
    }
  }
}

// A splitter that repeats the one before takes no equal keys, which leaves those a part of their own.
void writeSplitters(uint tree) {
  for (uint part = local + 1; part < parameters.parts; part += WORKGROUP_SIZE) {
    uvec2 key = sampleAt(part * sampleCount / parameters.parts);
    bool closed = part > 1 && key == sampleAt((part - 1) * sampleCount / parameters.parts);
    writeSplitter(tree, part, key, uint(closed));
  }
}

// More than half of the samples take as long to sort as all, and with all fewer parts overflow.
void planRule(uint size, uint bucket) {
  uint wanted = max(size / max(parameters.capacity / RANGE_SAMPLES, 1), 2 * parameters.parts);
  planSample(size, 2 * wanted > SAMPLES ? SAMPLES : wanted, bucket);
}

// Loads the samples from their sources, and writes the tree.
void writeRule(uint tree) {
  UNROLL(j, DIVISION) {
    samples[j] = ordered(loadKey(homeKeys, sources[j]));
  }
  if (!fitLine(tree, parameters.parts, max(parameters.capacity * 5 / 8 / sampleStride, 1))) {
    sortSamples();
    writeSplitters(tree);
  }
}
