#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_KHR_shader_subgroup_basic : require

// Adds to each word, so that a dispatch that is lost, repeated or early changes the result.
layout(local_size_x = 128) in;
layout(constant_id = 0) const uint FACTOR = 1;
layout(constant_id = 1) const uint WIDTH_FACTOR = 0;

layout(buffer_reference, buffer_reference_align = 4) buffer Words { uint at[]; };
layout(push_constant) uniform Inputs { uint count; uint addend; Words words; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i < count) words.at[i] = words.at[i] * FACTOR + addend + WIDTH_FACTOR * gl_SubgroupSize;
}
