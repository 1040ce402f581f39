// A sample of one key from each stretch of `sampleStride`. The seed hides which keys those are, so that no input can
// be built to mislead it.
#include lib/key
#include lib/memory

const SAMPLES = WORKGROUP_SIZE * DIVISION;

// Ordered keys, in the slots below `sampleCount`.
var<private> samples: array<vec2u, DIVISION>;
var<private> sampled: u32;
var<private> sampleCount: u32;
var<private> sampleStride: u32;
var<private> salt: vec2u;

fn planSample(size: u32, wanted: u32, bucket: u32) {
  sampled = size;
  sampleStride = max(divideUp(size, clamp(wanted, 1, SAMPLES)), 1);
  sampleCount = divideUp(size, sampleStride);
  salt = parameters.seed + vec2u(bucket * SAMPLES, 0);
}

fn samplePosition(i: u32) -> u32 {
  var hash = (salt.x + i) * 0x9e3779b1;
  hash = (hash ^ (hash >> 15) ^ salt.y) * 0x85ebca6b;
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

fn setSample(place: u32, key: vec2u) {
  poke(place, key.x);
  #if WIDE
  poke(SAMPLES + place, key.y);
  #end
}

// Slots past the end get the largest key.
fn laySamples() {
  #unroll j DIVISION
  setSample(slot(j), select(vec2u(ALL_BITS), samples[j], slot(j) < sampleCount));
  #end
  workgroupBarrier();
}
