#pragma once

#include "error.h"

namespace vrdx {

/** What a physical device offers. The pNext pointers of the members are not for use. */
struct Adapter {
  explicit Adapter(VkPhysicalDevice handle);

  VkPhysicalDevice handle;
  /** What the device lacks, or null if it can be opened. The members below `properties` need it to be null. */
  const char* lacks = nullptr;
  VkPhysicalDeviceProperties properties{};
  VkPhysicalDeviceVulkan11Properties properties11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES};
  VkPhysicalDeviceVulkan12Properties properties12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
  VkPhysicalDeviceSubgroupSizeControlProperties sizeControl{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES};
  VkPhysicalDeviceFeatures features{};
  VkPhysicalDeviceVulkan12Features features12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceSubgroupSizeControlFeatures sizeControlFeatures{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES};
  VkPhysicalDeviceMemoryProperties memory{};
  bool hasSizeControl = false;
  bool isPortabilitySubset = false;
  VkDeviceSize maxBufferSize = 0;
  uint32_t queueFamily = 0;
  uint32_t timestampBits = 0;

 private:
  void readCapabilities();
  bool chooseQueueFamily();
};

std::vector<Adapter> listAdapters(VkInstance instance);

}  // namespace vrdx
