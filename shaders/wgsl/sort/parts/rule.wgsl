// Writes the tree that divides a bucket into parts. Where no line fits, it sorts the sample.
#include sort/parts/splitters
#include sort/parts/column

var<private> four: array<vec2u, 4>;

fn order(a: u32, b: u32) {
  let swaps = below(four[b], four[a]);
  let first = select(four[a], four[b], swaps);
  four[b] = select(four[b], four[a], swaps);
  four[a] = first;
}

// The places ascend. Those past the end count as the largest key, so they need not exist.
fn sortFour(places: vec4u) {
  #unroll i 4
  four[i] = select(vec2u(ALL_BITS), sampleAt(min(places[i], SAMPLES - 1)), places[i] < sampleCount);
  #end
  order(0, 1);
  order(2, 3);
  order(0, 2);
  order(1, 3);
  order(1, 2);
  #unroll i 4
  if (places[i] < sampleCount) {
    setSample(places[i], four[i]);
  }
  #end
}

// A bitonic network in which every comparison ascends, two steps at a time. A step that is left over is paired with
// the one before, which changes nothing the second time.
fn sortSamples(count: u32) {
  laySamples();
  let levels = max(bitLength(count - 1), 2);
  for (var level = 2u; level <= levels; level++) {
    for (var done = 0u; done < level; done += 2) {
      let apart = max((1u << level) >> (done + 2), 1);
      #unroll j FOURS
      if (slot(j) < (1u << (levels - 2))) {
        let low = slot(j) + 3 * (slot(j) & (0 - apart)) + vec2u(0, apart);
        sortFour(vec4u(low, select(low + 2 * apart, low.yx ^ vec2u(4 * apart - 1), done == 0)));
      }
      #end
      workgroupBarrier();
    }
  }
}

// A splitter that repeats the one before takes no equal keys, which leaves those a part of their own.
fn writeSplitters(tree: u32) {
  for (var part = local + 1; part < parameters.parts; part += WORKGROUP_SIZE) {
    let key = sampleAt(part * sampleCount / parameters.parts);
    let closed = part > 1 && all(key == sampleAt((part - 1) * sampleCount / parameters.parts));
    writeSplitter(tree, part, key, u32(closed));
  }
}

// More than half of the samples take as long to sort as all, and with all fewer parts overflow.
fn planRule(size: u32, bucket: u32) {
  let wanted = max(size / max(parameters.capacity / RANGE_SAMPLES, 1), 2 * parameters.parts);
  planSample(size, select(wanted, SAMPLES, 2 * wanted > SAMPLES), bucket);
}

// Loads the samples from their sources, and writes the tree.
fn writeRule(tree: u32) {
  #unroll j DIVISION
  samples[j] = ordered(vec2u(homeKeys[sources[j]]));
  #end
  let unsorted = fitLine(tree, parameters.parts, max(parameters.capacity * 5 / 8 / sampleStride, 1));
  if (unsorted > 0) {
    sortSamples(unsorted);
    writeSplitters(tree);
  }
}
