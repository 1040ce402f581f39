#include "pipeline.h"

namespace vrdx {

Compiler::Compiler(const DevicePtr& device, std::span<const std::byte> cacheData) : device(device) {
  const VkPushConstantRange range{VK_SHADER_STAGE_COMPUTE_BIT, 0, kPushConstantBytes};
  const VkPipelineLayoutCreateInfo layoutInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                              .pushConstantRangeCount = 1,
                                              .pPushConstantRanges = &range};
  layout = {VRDX_CALL(device, vkCreatePipelineLayout), &layoutInfo};
  const VkPipelineCacheCreateInfo cacheInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                            .initialDataSize = cacheData.size(),
                                            .pInitialData = cacheData.empty() ? nullptr : cacheData.data()};
  cache = {VRDX_CALL(device, vkCreatePipelineCache), &cacheInfo};
}

std::vector<std::byte> Compiler::cacheData() const {
  return enumerate<std::byte>("vkGetPipelineCacheData", [this](uint32_t* count, std::byte* data) {
    size_t size = *count;
    const VkResult result = device->vk.vkGetPipelineCacheData(device->handle, cache.get(), &size, data);
    require(size <= UINT32_MAX, "the pipeline cache is too large");
    *count = static_cast<uint32_t>(size);
    return result;
  });
}

Pipeline::Pipeline(std::shared_ptr<const Compiler> compiler, const ShaderSource& source)
    : compiler_(std::move(compiler)) {
  constexpr uint32_t kSpirvMagic = 0x07230203;
  constexpr size_t kSpirvHeaderWords = 5;
  require(source.code.size() > kSpirvHeaderWords && source.code[0] == kSpirvMagic, "the code is not SPIR-V");
  const DevicePtr& device = compiler_->device;

  const VkShaderModuleCreateInfo moduleInfo{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = source.code.size() * sizeof(uint32_t),
                                            .pCode = source.code.data()};
  const Owned<VkShaderModule, &VolkDeviceTable::vkDestroyShaderModule> shader{
      VRDX_CALL(device, vkCreateShaderModule), &moduleInfo};

  std::vector<VkSpecializationMapEntry> entries;
  for (uint32_t id = 0; id < source.specialization.size(); id++) {
    entries.push_back({id, id * uint32_t{sizeof(uint32_t)}, sizeof(uint32_t)});
  }
  const VkSpecializationInfo specialization{
      .mapEntryCount = static_cast<uint32_t>(entries.size()),
      .pMapEntries = entries.data(),
      .dataSize = entries.size() * sizeof(uint32_t),
      .pData = source.specialization.data(),
  };
  const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo pinned{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
      .requiredSubgroupSize = source.subgroupSize};
  const VkComputePipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .pNext = source.subgroupSize ? &pinned : nullptr,
                .flags = source.stageFlags,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = shader.get(),
                .pName = "main",
                .pSpecializationInfo = &specialization},
      .layout = layout(),
  };
  pipeline_ = {VRDX_CALL(device, vkCreateComputePipelines), compiler_->cache.get(), 1u, &info};
}

}  // namespace vrdx
