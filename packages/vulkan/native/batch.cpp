#include "batch.h"

namespace vrdx {

Batch::Batch(const DevicePtr& device) : device_(device) {
  const VkCommandPoolCreateInfo poolInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                         .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                         .queueFamilyIndex = device->adapter.queueFamily};
  pool_ = {VRDX_CALL(device, vkCreateCommandPool), &poolInfo};
  const VkFenceCreateInfo fenceInfo{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  fence_ = {VRDX_CALL(device, vkCreateFence), &fenceInfo};
  const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                         .commandPool = pool_.get(),
                                         .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
                                         .commandBufferCount = 1};
  check(device->vk.vkAllocateCommandBuffers(device->handle, &info, &commands_), "vkAllocateCommandBuffers");
}

void Batch::begin(uint32_t timestamps) {
  const VolkDeviceTable& vk = device_->vk;
  const VkFence fence = fence_.get();
  check(vk.vkResetFences(device_->handle, 1, &fence), "vkResetFences");
  check(vk.vkResetCommandPool(device_->handle, pool_.get(), 0), "vkResetCommandPool");
  if (timestamps > queryCapacity_) {
    require(device_->adapter.timestampBits > 0, "the device has no timestamps");
    const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                     .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                     .queryCount = timestamps};
    queries_ = {VRDX_CALL(device_, vkCreateQueryPool), &info};
    queryCapacity_ = timestamps;
  }
  timestamps_ = timestamps;

  const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vk.vkBeginCommandBuffer(commands_, &info), "vkBeginCommandBuffer");
  if (timestamps) vk.vkCmdResetQueryPool(commands_, queries(), 0, timestamps);
}

void Batch::submit(VkQueue queue) {
  check(device_->vk.vkEndCommandBuffer(commands_), "vkEndCommandBuffer");
  const VkSubmitInfo info{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
  check(device_->vk.vkQueueSubmit(queue, 1, &info, fence_.get()), "vkQueueSubmit");
}

std::vector<uint64_t> Batch::wait() const {
  const VkFence fence = fence_.get();
  VkResult result;
  do {
    result = device_->vk.vkWaitForFences(device_->handle, 1, &fence, VK_TRUE, UINT64_MAX);
  } while (result == VK_TIMEOUT);
  check(result, "vkWaitForFences");

  std::vector<uint64_t> ticks(timestamps_);
  if (timestamps_) {
    check(device_->vk.vkGetQueryPoolResults(device_->handle, queries(), 0, timestamps_,
                                            ticks.size() * sizeof(uint64_t), ticks.data(), sizeof(uint64_t),
                                            VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "vkGetQueryPoolResults");
  }
  return ticks;
}

}  // namespace vrdx
