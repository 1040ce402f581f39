// What the addon and the C library in c/ both do with Vulkan. It is C99, and also C++.
#ifndef VRDX_COMPUTE_H
#define VRDX_COMPUTE_H

#include <stddef.h>
#include <vulkan/vulkan_core.h>

/** Where a command runs, and how it touches memory. */
typedef struct VrdxScope {
  VkPipelineStageFlags stages;
  VkAccessFlags reads;
  VkAccessFlags writes;
} VrdxScope;

static const VrdxScope VRDX_COMPUTE = {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT,
                                       VK_ACCESS_SHADER_WRITE_BIT};
static const VrdxScope VRDX_INDIRECT = {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT,
                                        VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_INDIRECT_COMMAND_READ_BIT,
                                        VK_ACCESS_SHADER_WRITE_BIT};
static const VrdxScope VRDX_TRANSFER = {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT,
                                        VK_ACCESS_TRANSFER_WRITE_BIT};
static const VrdxScope VRDX_HOST_READ = {VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT, 0};
static const VrdxScope VRDX_ANYTHING = {
    VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
    VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT,
    VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT};

static inline void vrdx_barrier(PFN_vkCmdPipelineBarrier record, VkCommandBuffer commands, VrdxScope before,
                                VrdxScope after) {
  const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, before.writes, after.reads | after.writes};
  record(commands, before.stages, after.stages, 0, 1, &memory, 0, NULL, 0, NULL);
}

#define VRDX_MOST_CONSTANTS 64

typedef struct VrdxShader {
  const uint32_t* code;
  size_t words;
  /** The value of each specialization constant, by id. */
  const uint32_t* constants;
  uint32_t constantCount;
  VkPipelineShaderStageCreateFlags stageFlags;
  /** 0 leaves it to the driver. */
  uint32_t subgroupSize;
} VrdxShader;

typedef struct VrdxCompilerCalls {
  PFN_vkCreateShaderModule createShaderModule;
  PFN_vkDestroyShaderModule destroyShaderModule;
  PFN_vkCreateComputePipelines createComputePipelines;
} VrdxCompilerCalls;

static inline VkResult vrdx_compile(VkDevice device, const VrdxCompilerCalls* calls, VkPipelineCache cache,
                                    VkPipelineLayout layout, const VrdxShader* shader,
                                    const VkAllocationCallbacks* allocator, VkPipeline* pipeline) {
  const VkShaderModuleCreateInfo source = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0, 4 * shader->words,
                                           shader->code};
  VkShaderModule compiled = VK_NULL_HANDLE;
  VkResult result = calls->createShaderModule(device, &source, allocator, &compiled);
  if (result != VK_SUCCESS) return result;

  VkSpecializationMapEntry entries[VRDX_MOST_CONSTANTS];
  for (uint32_t id = 0; id < shader->constantCount; id++) {
    const VkSpecializationMapEntry entry = {id, 4 * id, 4};
    entries[id] = entry;
  }
  const VkSpecializationInfo specialization = {shader->constantCount, entries, 4 * (size_t)shader->constantCount,
                                               shader->constants};
  const VkPipelineShaderStageRequiredSubgroupSizeCreateInfoEXT pinned = {
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO_EXT, NULL, shader->subgroupSize};
  const VkPipelineShaderStageCreateInfo stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                 shader->subgroupSize ? &pinned : NULL,
                                                 shader->stageFlags,
                                                 VK_SHADER_STAGE_COMPUTE_BIT,
                                                 compiled,
                                                 "main",
                                                 &specialization};
  const VkComputePipelineCreateInfo info = {
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, NULL, 0, stage, layout, VK_NULL_HANDLE, 0};
  result = calls->createComputePipelines(device, cache, 1, &info, allocator, pipeline);
  calls->destroyShaderModule(device, compiled, allocator);
  return result;
}

#endif
