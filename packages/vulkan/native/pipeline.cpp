#include "pipeline.h"

#include "compute.h"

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
  require(source.specialization.size() <= VRDX_MOST_CONSTANTS, "there are too many specialization constants");
  const VrdxShader shader{source.code.data(),
                          source.code.size(),
                          source.specialization.data(),
                          static_cast<uint32_t>(source.specialization.size()),
                          source.stageFlags,
                          source.subgroupSize};
  const VolkDeviceTable& vk = device->vk;
  const VrdxCompilerCalls calls{vk.vkCreateShaderModule, vk.vkDestroyShaderModule, vk.vkCreateComputePipelines};
  const char* const either = "vkCreateShaderModule or vkCreateComputePipelines";
  pipeline_ = {device, either, vrdx_compile, &calls, compiler_->cache.get(), layout(), &shader};
}

}  // namespace vrdx
