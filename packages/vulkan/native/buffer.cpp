#include "buffer.h"

namespace vrdx {
namespace {

// Vulkan orders memory types so that the first match is the plainest and fastest.
uint32_t findMemoryType(const Adapter& adapter, const VkMemoryRequirements& needs, Buffer::Place place) {
  const bool host = place == Buffer::Place::Host;
  const VkMemoryPropertyFlags required =
      host ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
           : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  // The host reads uncached memory many times slower.
  const VkMemoryPropertyFlags preferred = host ? required | VK_MEMORY_PROPERTY_HOST_CACHED_BIT : required;
  for (const VkMemoryPropertyFlags flags : {preferred, required}) {
    for (uint32_t i = 0; i < adapter.memory.memoryTypeCount; i++) {
      const VkMemoryType& type = adapter.memory.memoryTypes[i];
      const bool fits = needs.size <= adapter.memory.memoryHeaps[type.heapIndex].size;
      if (fits && (needs.memoryTypeBits >> i & 1) && (type.propertyFlags & flags) == flags) return i;
    }
  }
  throw Error("OUT_OF_MEMORY", "no memory heap is large enough");
}

}  // namespace

Buffer::Buffer(const DevicePtr& device, VkDeviceSize size, Place place) : size_(size) {
  require(size > 0 && size <= device->adapter.maxBufferSize, "the buffer's size is out of range");
  const bool host = place == Place::Host;
  VkBufferUsageFlags usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  if (!host) {
    usage |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
             VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  }
  const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
  buffer_ = {VRDX_CALL(device, vkCreateBuffer), &info};

  VkMemoryRequirements needs;
  device->vk.vkGetBufferMemoryRequirements(device->handle, handle(), &needs);
  const VkMemoryAllocateFlagsInfo addressable{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                              .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  const VkMemoryAllocateInfo allocation{
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
      .pNext = host ? nullptr : &addressable,
      .allocationSize = needs.size,
      .memoryTypeIndex = findMemoryType(device->adapter, needs, place),
  };
  memory_ = {VRDX_CALL(device, vkAllocateMemory), &allocation};
  check(device->vk.vkBindBufferMemory(device->handle, handle(), memory_.get(), 0), "vkBindBufferMemory");

  if (host) {
    void* data;
    check(device->vk.vkMapMemory(device->handle, memory_.get(), 0, VK_WHOLE_SIZE, 0, &data), "vkMapMemory");
    mapped_ = {static_cast<std::byte*>(data), static_cast<size_t>(size)};
  } else {
    const VkBufferDeviceAddressInfo which{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = handle()};
    address_ = device->vk.vkGetBufferDeviceAddress(device->handle, &which);
  }
}

}  // namespace vrdx
