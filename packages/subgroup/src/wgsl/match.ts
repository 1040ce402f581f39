// The sort ships part of this text to browsers, so it stays short and its comments stay outside the strings.
import type { Shape } from '../shape.js';

// WGSL has no portable subgroup id, so each subgroup draws a ticket. In a shader with no barrier,
// SwiftShader zeroes the counter again for each subgroup. sg_keep_step is for the sort, which takes real lanes
// to run in step, and checks that. Emulated ones do not.
const NATIVE_BASE = `enable subgroups;
diagnostic(off, subgroup_uniformity);
struct SgBuiltins {
  @builtin(local_invocation_index) local_index: u32,
  @builtin(subgroup_size) size: u32,
  @builtin(subgroup_invocation_id) lane: u32,
}
var<workgroup> sg_tickets: atomic<u32>;
var<private> sg_own: vec3u;
fn sg_init(sg: SgBuiltins) {
  workgroupBarrier();
  var ticket = 0u;
  if (sg.lane == 0u) { ticket = atomicAdd(&sg_tickets, 1u); }
  sg_own = vec3u(min(sg.size, SG_WORKGROUP_SIZE), sg.lane, subgroupBroadcastFirst(ticket));
}
fn sg_size() -> u32 { return sg_own.x; }
fn sg_lane() -> u32 { return sg_own.y; }
fn sg_id() -> u32 { return sg_own.z; }
fn sg_keep_step() {}
fn sg_shuffle_u32(value: u32, lane: u32) -> u32 { return subgroupShuffle(value, lane); }
`;

// Ids run backwards, so that a kernel that confuses them with local_index fails under emulation too.
const EMULATED_BASE = `struct SgBuiltins {
  @builtin(local_invocation_index) local_index: u32,
}
var<workgroup> sg_words: array<u32, SG_WORKGROUP_SIZE>;
var<private> sg_own: u32;
fn sg_init(sg: SgBuiltins) { sg_own = sg.local_index; }
fn sg_size() -> u32 { return SG_MAX_SIZE; }
fn sg_lane() -> u32 { return sg_own % SG_MAX_SIZE; }
fn sg_id() -> u32 { return sg_count() - 1u - sg_own / SG_MAX_SIZE; }
fn sg_keep_step() { workgroupBarrier(); }
fn sg_post(value: u32) {
  workgroupBarrier();
  sg_words[sg_own] = value;
  workgroupBarrier();
}
fn sg_posted(lane: u32) -> u32 { return sg_words[sg_own - sg_lane() + lane % SG_MAX_SIZE]; }
fn sg_shuffle_u32(value: u32, lane: u32) -> u32 {
  sg_post(value);
  return sg_posted(lane);
}
fn sg_posted_equal(value: u32) -> vec4u {
  var mask = vec4u();
  for (var lane = 0u; lane < SG_MAX_SIZE; lane++) {
    mask[lane / 32u] |= u32(sg_posted(lane) == value) << (lane % 32u);
  }
  return mask;
}
`;

// Mask words past SG_MAX_SIZE are constant zeros, so the compiler drops all work on them.
// sg_mask_first counts bits because Dawn expands firstTrailingBit into a long sequence.
const COMMON = `struct SgMatch { mask: vec4u, rank: u32, count: u32, leader: u32, last: u32 }
fn sg_count() -> u32 { return SG_WORKGROUP_SIZE / sg_size(); }
fn sg_barrier() { workgroupBarrier(); }
fn sg_low_bits(bits: u32) -> u32 { return select(~0u, (1u << (bits & 31u)) - 1u, bits < 32u); }
fn sg_mask_below(lane: u32) -> vec4u {
  var mask = vec4u(sg_low_bits(lane), 0u, 0u, 0u);
  if (SG_MAX_SIZE > 32u) { mask.y = sg_low_bits(max(lane, 32u) - 32u); }
  if (SG_MAX_SIZE > 64u) {
    mask.z = sg_low_bits(max(lane, 64u) - 64u);
    mask.w = sg_low_bits(max(lane, 96u) - 96u);
  }
  return mask;
}
fn sg_mask_count(mask: vec4u) -> u32 {
  let ones = countOneBits(mask);
  return ones.x + ones.y + ones.z + ones.w;
}
fn sg_mask_first(mask: vec4u) -> u32 {
  let zeros = countOneBits((mask - 1u) & ~mask);
  var lane = zeros.x;
  if (SG_MAX_SIZE > 32u && lane == 32u) { lane += zeros.y; }
  if (SG_MAX_SIZE > 64u && lane == 64u) { lane += zeros.z; }
  if (SG_MAX_SIZE > 64u && lane == 96u) { lane += zeros.w; }
  return lane;
}
fn sg_mask_last(mask: vec4u) -> u32 {
  var lane = firstLeadingBit(mask.x);
  if (SG_MAX_SIZE > 32u && mask.y != 0u) { lane = 32u + firstLeadingBit(mask.y); }
  if (SG_MAX_SIZE > 64u && mask.z != 0u) { lane = 64u + firstLeadingBit(mask.z); }
  if (SG_MAX_SIZE > 64u && mask.w != 0u) { lane = 96u + firstLeadingBit(mask.w); }
  return lane;
}
fn sg_match(value: u32, bits: u32) -> SgMatch { return sg_match_of(sg_equal(value, bits)); }
fn sg_match_of(equal: vec4u) -> SgMatch {
  let mask = equal & sg_mask_below(sg_size());
  let rank = sg_mask_count(mask & sg_mask_below(sg_lane()));
  return SgMatch(mask, rank, sg_mask_count(mask), sg_mask_first(mask), sg_mask_last(mask));
}
`;

// A radix digit's eight ballots are unrolled here, because compilers leave them as a slower loop.
// Subtracting is faster than inverting: NVIDIA's GPUs do it on a unit that is otherwise idle here.
const nativeEqual = (): string => `fn sg_agree(value: u32, bit: u32, everyone: vec4u) -> vec4u {
  let one = (value & (1u << bit)) != 0u;
  let ones = subgroupBallot(one);
  return select(everyone - ones, ones, one);
}
fn sg_equal(value: u32, bits: u32) -> vec4u {
  let everyone = subgroupBallot(true);
  var mask = vec4u(~0u);
${[0, 1, 2, 3, 4, 5, 6, 7].map((bit) => `  if (bits > ${bit}u) { mask &= sg_agree(value, ${bit}u, everyone); }\n`).join('')}\
  if (bits > 8u) { for (var bit = 8u; bit < bits; bit++) { mask &= sg_agree(value, bit, everyone); } }
  return mask;
}
`;

const EMULATED_EQUAL = `fn sg_equal(value: u32, bits: u32) -> vec4u {
  let low = value & sg_low_bits(bits);
  sg_post(low);
  return sg_posted_equal(low);
}
`;

/** Identity, barrier, masks, `sg_match` and `sg_shuffle_u32`. It holds directives, so it goes first. */
export function matchSourceWgsl({ workgroupSize, maxSize, emulatedSize }: Shape): string {
  return `${emulatedSize ? EMULATED_BASE + EMULATED_EQUAL : NATIVE_BASE + nativeEqual()}\
const SG_WORKGROUP_SIZE = ${workgroupSize}u;
const SG_MAX_SIZE = ${emulatedSize ?? maxSize}u;
${COMMON}`;
}
