/** Mirrors ../wgsl/match.ts. The preprocessor picks the form, so that one shipped file serves both. */
export const MATCH_GLSL = `#ifndef SG_WORKGROUP_SIZE
#error Define SG_WORKGROUP_SIZE, the number of invocations in a workgroup, before including vrdx/subgroup.
#endif
#ifndef SG_MAX_SIZE
#define SG_MAX_SIZE 128
#endif

#ifndef SG_EMULATED_SIZE
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#endif

struct SgMatch { uvec4 mask; uint rank; uint count; uint leader; uint last; };

void sg_init() {}
uint sg_low_bits(uint bits) { return bits < 32u ? (1u << bits) - 1u : ~0u; }

#ifdef SG_EMULATED_SIZE
shared uint sg_words[SG_WORKGROUP_SIZE];
uint sg_max_size() { return uint(SG_EMULATED_SIZE); }
uint sg_size() { return uint(SG_EMULATED_SIZE); }
uint sg_lane() { return gl_LocalInvocationIndex % sg_size(); }
uint sg_count() { return uint(SG_WORKGROUP_SIZE) / sg_size(); }
// Backwards, so that a kernel that confuses ids with gl_LocalInvocationIndex fails under emulation too.
uint sg_id() { return sg_count() - 1u - gl_LocalInvocationIndex / sg_size(); }
void sg_barrier() { barrier(); }
void sg_post(uint value) {
  barrier();
  sg_words[gl_LocalInvocationIndex] = value;
  barrier();
}
uint sg_posted(uint lane) { return sg_words[gl_LocalInvocationIndex - sg_lane() + lane % sg_size()]; }
uint sg_shuffle_u32(uint value, uint lane) {
  sg_post(value);
  return sg_posted(lane);
}
uvec4 sg_posted_equal(uint value) {
  uvec4 mask = uvec4(0u);
  for (uint lane = 0u; lane < sg_size(); lane++) {
    mask[lane / 32u] |= uint(sg_posted(lane) == value) << (lane % 32u);
  }
  return mask;
}
uvec4 sg_equal(uint value, uint bits) {
  uint low = value & sg_low_bits(bits);
  sg_post(low);
  return sg_posted_equal(low);
}
#else
uint sg_max_size() { return uint(SG_MAX_SIZE); }
uint sg_size() { return min(gl_SubgroupSize, uint(SG_WORKGROUP_SIZE)); }
uint sg_lane() { return gl_SubgroupInvocationID; }
uint sg_count() { return gl_NumSubgroups; }
uint sg_id() { return gl_SubgroupID; }
void sg_barrier() { subgroupBarrier(); }
uint sg_shuffle_u32(uint value, uint lane) { return subgroupShuffle(value, lane); }
// Subtracting is faster than inverting: NVIDIA's GPUs do it on a unit that is otherwise idle here.
uvec4 sg_agree(uint value, uint bit, uvec4 everyone) {
  bool one = (value & (1u << bit)) != 0u;
  uvec4 ones = subgroupBallot(one);
  return one ? ones : everyone - ones;
}
// On NVIDIA's GPUs, a ballot behind a condition costs an instruction more, even if that is a specialisation constant.
uvec4 sg_agree(uint value, uint bit, uint bits, uvec4 everyone) {
  return mix(uvec4(~0u), sg_agree(value, bit, everyone), bvec4(bit < bits));
}
// A radix digit's eight ballots are unrolled here, because compilers leave them as a slower loop.
uvec4 sg_equal(uint value, uint bits) {
  uvec4 everyone = subgroupBallot(true);
  uvec4 mask = uvec4(~0u);
${[0, 2, 4, 6].map((bit) => `  mask &= sg_agree(value, ${bit}u, bits, everyone) & sg_agree(value, ${bit + 1}u, bits, everyone);`).join('\n')}
  for (uint bit = 8u; bit < bits; bit++) mask &= sg_agree(value, bit, everyone);
  return mask;
}
#endif

// Mask words past the maximum size are constant zeros, so the compiler drops all work on them.
uvec4 sg_mask_below(uint lane) {
  uvec4 mask = uvec4(sg_low_bits(lane), 0u, 0u, 0u);
  if (sg_max_size() > 32u) mask.y = sg_low_bits(max(lane, 32u) - 32u);
  if (sg_max_size() > 64u) {
    mask.z = sg_low_bits(max(lane, 64u) - 64u);
    mask.w = sg_low_bits(max(lane, 96u) - 96u);
  }
  return mask;
}
uint sg_mask_count(uvec4 mask) {
  ivec4 ones = bitCount(mask);
  return uint(ones.x + ones.y + ones.z + ones.w);
}
uint sg_mask_first(uvec4 mask) {
  uvec4 zeros = uvec4(bitCount((mask - 1u) & ~mask));
  uint lane = zeros.x;
  if (sg_max_size() > 32u && lane == 32u) lane += zeros.y;
  if (sg_max_size() > 64u && lane == 64u) lane += zeros.z;
  if (sg_max_size() > 64u && lane == 96u) lane += zeros.w;
  return lane;
}
uint sg_mask_last(uvec4 mask) {
  int lane = findMSB(mask.x);
  if (sg_max_size() > 32u && mask.y != 0u) lane = 32 + findMSB(mask.y);
  if (sg_max_size() > 64u && mask.z != 0u) lane = 64 + findMSB(mask.z);
  if (sg_max_size() > 64u && mask.w != 0u) lane = 96 + findMSB(mask.w);
  return uint(lane);
}
SgMatch sg_match_of(uvec4 same) {
  uvec4 mask = same & sg_mask_below(sg_size());
  uint rank = sg_mask_count(mask & sg_mask_below(sg_lane()));
  return SgMatch(mask, rank, sg_mask_count(mask), sg_mask_first(mask), sg_mask_last(mask));
}
SgMatch sg_match(uint value, uint bits) { return sg_match_of(sg_equal(value, bits)); }
`;
