#pragma once

#include <cstddef>
#include <span>

#include "device.h"

namespace vrdx {

/** The most that every device offers. Push constants are a pipeline's only input. */
constexpr uint32_t kPushConstantBytes = 128;

struct ShaderSource {
  std::vector<uint32_t> code;
  /** The value of each specialization constant, by id. */
  std::vector<uint32_t> specialization;
  /** VkPipelineShaderStageCreateFlags. */
  uint32_t stageFlags;
  /** 0 leaves it to the driver. */
  uint32_t subgroupSize;
};

/** What the pipelines of a device share: their layout and their cache. Any thread may use it. */
class Compiler {
 public:
  Compiler(const DevicePtr& device, std::span<const std::byte> cacheData);

  std::vector<std::byte> cacheData() const;

  const DevicePtr device;
  Owned<VkPipelineLayout, &VolkDeviceTable::vkDestroyPipelineLayout> layout;
  Owned<VkPipelineCache, &VolkDeviceTable::vkDestroyPipelineCache> cache;
};

class Pipeline {
 public:
  Pipeline(std::shared_ptr<const Compiler> compiler, const ShaderSource& source);

  VkPipeline handle() const { return pipeline_.get(); }
  VkPipelineLayout layout() const { return compiler_->layout.get(); }

 private:
  std::shared_ptr<const Compiler> compiler_;
  Owned<VkPipeline, &VolkDeviceTable::vkDestroyPipeline> pipeline_;
};

using PipelinePtr = std::shared_ptr<const Pipeline>;

}  // namespace vrdx
