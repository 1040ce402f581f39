#pragma once

#include <unordered_set>

#include "device.h"

namespace vrdx {

/** One submission: its command buffer, fence and timestamps, and a share in all that it uses. Reusable. */
class Batch {
 public:
  explicit Batch(const DevicePtr& device);

  /** Starts recording, with room for this many timestamps. */
  void begin(uint32_t timestamps);
  void retain(std::shared_ptr<const void> resource) { retained_.insert(std::move(resource)); }
  void submit(VkQueue queue);
  /** Blocks until the work is done, and returns its timestamps in ticks. For any thread. */
  std::vector<uint64_t> wait() const;
  void releaseResources() { retained_.clear(); }

  const Device& device() const { return *device_; }
  VkCommandBuffer commands() const { return commands_; }
  VkQueryPool queries() const { return queries_.get(); }

 private:
  DevicePtr device_;
  std::unordered_set<std::shared_ptr<const void>> retained_;
  Owned<VkQueryPool, &VolkDeviceTable::vkDestroyQueryPool> queries_;
  Owned<VkCommandPool, &VolkDeviceTable::vkDestroyCommandPool> pool_;
  Owned<VkFence, &VolkDeviceTable::vkDestroyFence> fence_;
  VkCommandBuffer commands_;
  uint32_t queryCapacity_ = 0;
  uint32_t timestamps_ = 0;
};

}  // namespace vrdx
