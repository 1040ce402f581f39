// jaesung-cs/vulkan_radix_sort 0.4, whose one header is compiled here in a namespace of its own.
#include "contender.h"

#ifndef VK_VERSION_1_4
#define PFN_vkCmdPushDescriptorSet PFN_vkCmdPushDescriptorSetKHR
#define VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR
#endif

namespace peer {

#define VRDX_IMPLEMENTATION
#include PEER_HEADER
#include "library.h"

const bool added = addPeer([](uint32_t) -> std::unique_ptr<Contender> {
  auto library = std::make_unique<Library>("vulkan_radix_sort", VK_API_VERSION_1_3);
  VkPhysicalDeviceVulkan13Features features{};
  features.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES;
  features.synchronization2 = VK_TRUE;
  const char* const extension = VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
  if (!openGpu(&library->gpu, &features, 1, &extension)) return nullptr;
  library->create({});
  return library;
});

}  // namespace peer
