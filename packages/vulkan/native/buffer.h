#pragma once

#include <cstddef>
#include <span>

#include "device.h"

namespace vrdx {

/** A buffer with an allocation of its own. */
class Buffer {
 public:
  /** Kernels reach `Device` buffers by address. `Host` buffers stay mapped, and serve copies alone. */
  enum class Place { Device, Host };

  Buffer(const DevicePtr& device, VkDeviceSize size, Place place);

  VkBuffer handle() const { return buffer_.get(); }
  VkDeviceSize size() const { return size_; }
  VkDeviceAddress address() const { return address_; }
  /** Empty for a `Device` buffer. */
  std::span<std::byte> mapped() const { return mapped_; }

 private:
  Owned<VkDeviceMemory, &VolkDeviceTable::vkFreeMemory> memory_;
  Owned<VkBuffer, &VolkDeviceTable::vkDestroyBuffer> buffer_;
  VkDeviceSize size_;
  VkDeviceAddress address_ = 0;
  std::span<std::byte> mapped_;
};

using BufferPtr = std::shared_ptr<const Buffer>;

struct BufferRange {
  BufferPtr buffer;
  VkDeviceSize offset;
  VkDeviceSize size;
};

}  // namespace vrdx
