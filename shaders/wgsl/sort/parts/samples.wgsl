// A sample of one key from each stretch of `sampleStride`, and its sort. The seed hides which keys those are, so
// that no input can be built to mislead it.
#include lib/key
#include lib/memory

const SAMPLES = WORKGROUP_SIZE * DIVISION;

// Ordered keys. Slots past the end repeat the last.
var<private> samples: array<vec2u, DIVISION>;
var<private> places: array<u32, DIVISION>;
var<private> sampled: u32;
var<private> sampleCount: u32;
var<private> sampleStride: u32;
var<private> salt: u32;

fn planSample(size: u32, wanted: u32, workgroup: u32) {
  sampled = size;
  sampleStride = max(divideUp(size, clamp(wanted, 1, SAMPLES)), 1);
  sampleCount = divideUp(size, sampleStride);
  salt = parameters.seed + workgroup * SAMPLES;
}

fn samplePosition(i: u32) -> u32 {
  var hash = (salt + i) * 0x9e3779b1;
  hash = (hash ^ (hash >> 15) ^ parameters.seed) * 0x85ebca6b;
  hash = (hash ^ (hash >> 13)) * 0xc2b2ae35;
  return min(i * sampleStride + (hash ^ (hash >> 16)) % sampleStride, sampled - 1);
}

fn sampleAt(place: u32) -> vec2u {
  #if WIDE
  return vec2u(peek(place), peek(SAMPLES + place));
  #else
  return vec2u(peek(place), 0);
  #end
}

fn laySamples(count: u32) {
  workgroupBarrier();
  #unroll j DIVISION
  if (slot(j) < count) {
    poke(places[j], samples[j].x);
    #if WIDE
    poke(SAMPLES + places[j], samples[j].y);
    #end
  }
  #end
  workgroupBarrier();
}

// Merges sorted runs in pairs. A sample's place moves by the number that precede it in the other run.
fn mergeSamples(width: u32) {
  var found: array<u32, DIVISION>;
  #unroll j DIVISION
  found[j] = (places[j] ^ width) & (0 - width);
  #end
  for (var leap = width; leap > 0; leap /= 2) {
    #unroll j DIVISION
    if (slot(j) < sampleCount) {
      let probe = found[j] + (leap - 1) / 2;
      let other = sampleAt(min(probe, SAMPLES - 1));
      let precedes = select(below(other, samples[j]), !below(samples[j], other), (places[j] & width) != 0);
      found[j] = select(found[j], probe + 1, precedes & (probe < sampleCount));
    }
    #end
  }
  #unroll j DIVISION
  places[j] = (places[j] & ~width) + found[j] - ((places[j] ^ width) & (0 - width));
  #end
}

// Stable. Leaves the sorted keys in `memory`. `count` is `sampleCount`, as a value that WGSL knows to be uniform.
fn sortSamples(count: u32) {
  #unroll j DIVISION
  places[j] = slot(j);
  #end
  laySamples(count);
  for (var width = 1u; width < count; width *= 2) {
    mergeSamples(width);
    laySamples(count);
  }
}
