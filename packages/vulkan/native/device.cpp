#include "device.h"

namespace vrdx {

// Only what a shader uses is enabled. The scalar types are for the subgroup probes of `vrdx doctor`.
// Robust buffer access stays off: it costs time, and does not apply to device addresses.
Device::Device(const Adapter& adapter) : adapter(adapter) {
  require(!adapter.lacks, "the device cannot be opened");
  const VkPhysicalDeviceFeatures features{
      .shaderFloat64 = adapter.features.shaderFloat64,
      .shaderInt64 = adapter.features.shaderInt64,
      .shaderInt16 = adapter.features.shaderInt16,
  };
  VkPhysicalDeviceSubgroupSizeControlFeatures sizeControl = adapter.sizeControlFeatures;
  sizeControl.pNext = nullptr;
  const VkPhysicalDeviceVulkan12Features features12{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
      .pNext = adapter.hasSizeControl ? &sizeControl : nullptr,
      .shaderFloat16 = adapter.features12.shaderFloat16,
      .shaderInt8 = adapter.features12.shaderInt8,
      .bufferDeviceAddress = VK_TRUE,
  };

  std::vector<const char*> extensions;
  if (adapter.hasSizeControl) extensions.push_back(VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME);
  if (adapter.isPortabilitySubset) extensions.push_back("VK_KHR_portability_subset");

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
      .queueFamilyIndex = adapter.queueFamily,
      .queueCount = 1,
      .pQueuePriorities = &priority,
  };
  const VkDeviceCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
      .pNext = &features12,
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &queue,
      .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
      .ppEnabledExtensionNames = extensions.data(),
      .pEnabledFeatures = &features,
  };
  check(vkCreateDevice(adapter.handle, &info, nullptr, &handle), "vkCreateDevice");
  volkLoadDeviceTable(&vk, handle);
}

Device::~Device() { vk.vkDestroyDevice(handle, nullptr); }

}  // namespace vrdx
